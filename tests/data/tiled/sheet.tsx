<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="sheet" class="biome" tilewidth="16" tileheight="8" spacing="2" margin="1" tilecount="8" columns="4" objectalignment="center" tilerendersize="grid" fillmode="preserve-aspect-fit" backgroundcolor="#102030">
 <tileoffset x="-2" y="3"/>
 <grid orientation="isometric" width="16" height="4"/>
 <transformations hflip="1" vflip="0" rotate="1" preferuntransformed="0"/>
 <image source="art/sheet.png" trans="ff00ff" width="72" height="20"/>
 <tile id="5" type="goblin" probability="0.25">
  <properties>
   <property name="ai" value="ranged"/>
   <property name="role" value="monster"/>
   <property name="threat" type="int" value="2"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="1.5" y="2" width="13" height="6"/>
  </objectgroup>
  <animation>
   <frame tileid="5" duration="100"/>
   <frame tileid="6" duration="250"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="brick" type="edge" tile="1">
   <wangcolor name="mortar" color="#ff0000" tile="-1" probability="0.5"/>
   <wangtile tileid="1" wangid="1,0,1,0,0,0,0,0"/>
   <properties>
    <property name="role" value="wall"/>
   </properties>
  </wangset>
 </wangsets>
</tileset>
