<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="items" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="images/items.png" width="128" height="32"/>
 <tile id="0" type="coins">
  <properties>
   <property name="role" value="item"/>
   <property name="value" type="int" value="5"/>
  </properties>
 </tile>
 <tile id="1" type="bread">
  <properties>
   <property name="heals" type="int" value="3"/>
   <property name="role" value="item"/>
   <property name="value" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="2" type="healing_potion">
  <properties>
   <property name="heals" type="int" value="12"/>
   <property name="role" value="item"/>
   <property name="value" type="int" value="15"/>
  </properties>
 </tile>
 <tile id="3" type="mana_potion">
  <properties>
   <property name="min_difficulty" type="int" value="2"/>
   <property name="role" value="item"/>
   <property name="value" type="int" value="20"/>
  </properties>
 </tile>
 <tile id="4" type="scroll">
  <properties>
   <property name="min_difficulty" type="int" value="2"/>
   <property name="role" value="item"/>
   <property name="value" type="int" value="25"/>
  </properties>
 </tile>
 <tile id="5" type="sword">
  <properties>
   <property name="min_difficulty" type="int" value="3"/>
   <property name="role" value="item"/>
   <property name="slot" value="hand"/>
   <property name="value" type="int" value="40"/>
  </properties>
 </tile>
 <tile id="6" type="shield">
  <properties>
   <property name="min_difficulty" type="int" value="3"/>
   <property name="role" value="item"/>
   <property name="slot" value="arm"/>
   <property name="value" type="int" value="40"/>
  </properties>
 </tile>
 <tile id="7" type="ring">
  <properties>
   <property name="min_difficulty" type="int" value="5"/>
   <property name="role" value="item"/>
   <property name="slot" value="finger"/>
   <property name="value" type="int" value="80"/>
  </properties>
 </tile>
 <tile id="8" type="ruby">
  <properties>
   <property name="min_difficulty" type="int" value="7"/>
   <property name="role" value="item"/>
   <property name="value" type="int" value="120"/>
  </properties>
 </tile>
 <tile id="9" type="crown">
  <properties>
   <property name="min_difficulty" type="int" value="10"/>
   <property name="role" value="item"/>
   <property name="slot" value="head"/>
   <property name="value" type="int" value="300"/>
  </properties>
 </tile>
</tileset>
