<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="large_monsters" tilewidth="32" tileheight="32" tilecount="1" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0" type="magma_golem">
  <properties>
   <property name="ai" value="guard"/>
   <property name="group" value="1..1"/>
   <property name="health" type="int" value="80"/>
   <property name="max_difficulty" type="int" value="12"/>
   <property name="min_difficulty" type="int" value="10"/>
   <property name="role" value="monster"/>
   <property name="squares_high" type="int" value="2"/>
   <property name="squares_wide" type="int" value="2"/>
   <property name="threat" type="int" value="20"/>
  </properties>
  <image width="32" height="32" source="images/magma_golem.png"/>
 </tile>
</tileset>
