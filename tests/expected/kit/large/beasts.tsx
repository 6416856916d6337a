<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.9" tiledversion="1.9.2" name="beasts" tilewidth="16" tileheight="16" tilecount="1" columns="0" objectalignment="center">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="3" class="ogre" x="0" y="0" width="16" height="16">
  <properties>
   <property name="role" value="monster"/>
   <property name="threat" type="int" value="8"/>
   <property name="purpose" value="boss"/>
   <property name="squares_wide" type="int" value="2"/>
   <property name="squares_high" type="int" value="2"/>
   <property name="cry" type="file" value="../sounds/howl.txt"/>
  </properties>
  <image source="large.png" width="40" height="16"/>
 </tile>
</tileset>
