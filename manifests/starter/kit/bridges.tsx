<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="bridges" tilewidth="16" tileheight="16" tilecount="2" columns="2">
 <image source="images/bridges.png" width="32" height="16"/>
 <tile id="0" type="plank_bridge">
  <properties>
   <property name="role" value="bridge"/>
  </properties>
 </tile>
 <tile id="1" type="stone_bridge">
  <properties>
   <property name="role" value="bridge"/>
  </properties>
 </tile>
</tileset>
