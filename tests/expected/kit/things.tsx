<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" tiledversion="1.10.2" name="things" tilewidth="8" tileheight="8" spacing="1" margin="1" tilecount="48" columns="8">
 <transformations hflip="1" vflip="0" rotate="1" preferuntransformed="1"/>
 <properties>
  <property name="artist" value="nobody"/>
 </properties>
 <image source="things.png" width="73" height="55"/>
 <tile id="0" type="stone">
  <properties>
   <property name="role" value="floor"/>
   <property name="friction" type="float" value="0.75"/>
   <property name="step" type="file" value="sounds/howl.txt"/>
  </properties>
 </tile>
 <tile id="1" type="stone" probability="0.25"/>
 <tile id="2" type="stone" probability="0"/>
 <tile id="3" type="planks">
  <properties>
   <property name="role" value="floor"/>
   <property name="min_difficulty" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="4" type="brick">
  <properties>
   <property name="role" value="wall"/>
   <property name="hardness" type="int" value="3"/>
  </properties>
  <objectgroup draworder="index" id="2"><object id="1" x="0" y="0" width="8" height="8"/></objectgroup>
 </tile>
 <tile id="5" type="ladder">
  <properties>
   <property name="role" value="stairs_up"/>
  </properties>
 </tile>
 <tile id="6" type="hatch">
  <properties>
   <property name="role" value="stairs_down"/>
  </properties>
 </tile>
 <tile id="7" type="oak">
  <properties>
   <property name="role" value="door"/>
  </properties>
 </tile>
 <tile id="8" type="iron">
  <properties>
   <property name="role" value="locked_door"/>
  </properties>
 </tile>
 <tile id="9" type="key">
  <properties>
   <property name="role" value="key"/>
  </properties>
 </tile>
 <tile id="10" type="coffer">
  <properties>
   <property name="role" value="chest"/>
  </properties>
 </tile>
 <tile id="11" type="spikes">
  <properties>
   <property name="role" value="trap"/>
  </properties>
 </tile>
 <tile id="12" type="plaque">
  <properties>
   <property name="role" value="sign"/>
  </properties>
 </tile>
 <tile id="13" type="crank">
  <properties>
   <property name="role" value="lever"/>
  </properties>
 </tile>
 <tile id="14" type="bars">
  <properties>
   <property name="role" value="gate"/>
  </properties>
 </tile>
 <tile id="15" type="arrow">
  <properties>
   <property name="role" value="oneway"/>
  </properties>
 </tile>
 <tile id="16" type="rat">
  <properties>
   <property name="role" value="monster"/>
   <property name="group" value="2..3"/>
   <property name="max_difficulty" type="int" value="3"/>
  </properties>
 </tile>
 <tile id="17" type="rat" probability="2"/>
 <tile id="18" type="wolf">
  <properties>
   <property name="role" value="monster"/>
   <property name="threat" type="int" value="3"/>
   <property name="cry" type="file" value="sounds/howl.txt"/>
   <property name="flies" type="bool" value="false"/>
   <property name="speed" type="float" value="1.5"/>
   <property name="tint" type="color" value="#80ff2010"/>
   <property name="taunt" value="&lt;grr&gt; &amp; &quot;l'été&quot; \"/>
   <property name="mate" type="object" value="0"/>
   <property name="temper" propertytype="Temper" value="wild"/>
   <property name="stats" type="class" propertytype="Stats"><properties><property name="bite" type="int" value="4"/><property name="whine" type="file" value="sounds/howl.txt"/></properties></property>
   <property name="drops" type="list"><item value="fur"/><item type="int" value="2"/></property>
   <property name="hit_points" type="int" value="12"/>
  </properties>
 </tile>
 <tile id="19" type="coin">
  <properties>
   <property name="role" value="item"/>
   <property name="value" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="20" type="gem">
  <properties>
   <property name="role" value="item"/>
   <property name="value" type="int" value="50"/>
   <property name="min_difficulty" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="21" type="torch">
  <properties>
   <property name="role" value="decor"/>
   <property name="place" value="wall"/>
   <property name="group" type="int" value="2"/>
  </properties>
  <animation><frame tileid="21" duration="200"/><frame tileid="22" duration="150"/></animation>
 </tile>
 <tile id="23" type="web">
  <properties>
   <property name="role" value="decor"/>
   <property name="place" value="corner"/>
  </properties>
 </tile>
 <tile id="24" type="pillar">
  <properties>
   <property name="role" value="decor"/>
   <property name="blocks" type="bool" value="true"/>
   <property name="place" value="centre"/>
   <property name="purpose" value="crypt"/>
   <property name="group" value="1..2"/>
  </properties>
 </tile>
 <tile id="25" type="fountain">
  <properties>
   <property name="role" value="decor"/>
   <property name="place" value="any"/>
  </properties>
 </tile>
 <tile id="26" type="moss">
  <properties>
   <property name="role" value="terrain"/>
   <property name="purpose" value="patch"/>
  </properties>
 </tile>
 <tile id="27" type="plank_bridge">
  <properties>
   <property name="role" value="bridge"/>
  </properties>
 </tile>
 <tile id="28" type="steps">
  <properties>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="29" type="cliff">
  <properties>
   <property name="role" value="decor"/>
   <property name="blocks" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="45" probability="0.2">
  <properties>
   <property name="hardness" type="int" value="1"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="slate" type="mixed" tile="-1">
   <wangcolor name="rock" color="#8088a0" tile="-1" probability="1"/>
   <wangcolor name="air" color="#000000" tile="-1" probability="1"/>
   <wangtile tileid="31" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="32" wangid="1,2,2,2,2,2,2,2"/>
   <wangtile tileid="33" wangid="1,2,1,2,2,2,2,2"/>
   <wangtile tileid="34" wangid="1,1,1,2,2,2,2,2"/>
   <wangtile tileid="35" wangid="1,2,2,2,1,2,2,2"/>
   <wangtile tileid="36" wangid="1,2,1,2,1,2,2,2"/>
   <wangtile tileid="37" wangid="1,1,1,2,1,2,2,2"/>
   <wangtile tileid="38" wangid="1,1,1,1,1,2,2,2"/>
   <wangtile tileid="39" wangid="1,2,1,2,1,2,1,2"/>
   <wangtile tileid="40" wangid="1,1,1,2,1,2,1,2"/>
   <wangtile tileid="41" wangid="1,1,1,1,1,2,1,2"/>
   <wangtile tileid="42" wangid="1,1,1,2,1,1,1,2"/>
   <wangtile tileid="43" wangid="1,1,1,1,1,1,1,2"/>
   <wangtile tileid="44" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="45" wangid="1,1,1,1,1,1,1,1"/>
   <properties>
    <property name="hardness" type="int" value="5"/>
    <property name="role" value="wall"/>
   </properties>
  </wangset>
 </wangsets>
</tileset>
