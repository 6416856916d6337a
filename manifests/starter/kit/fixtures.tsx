<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="fixtures" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="images/fixtures.png" width="128" height="32"/>
 <tile id="0" type="stairs_up">
  <properties>
   <property name="role" value="stairs_up"/>
  </properties>
 </tile>
 <tile id="1" type="stairs_down">
  <properties>
   <property name="role" value="stairs_down"/>
  </properties>
 </tile>
 <tile id="2" type="door">
  <properties>
   <property name="role" value="door"/>
  </properties>
 </tile>
 <tile id="3" type="locked_door">
  <properties>
   <property name="role" value="locked_door"/>
  </properties>
 </tile>
 <tile id="4" type="key">
  <properties>
   <property name="role" value="key"/>
  </properties>
 </tile>
 <tile id="5" type="chest">
  <properties>
   <property name="role" value="chest"/>
  </properties>
 </tile>
 <tile id="6" type="spike_trap">
  <properties>
   <property name="damage" type="int" value="4"/>
   <property name="role" value="trap"/>
  </properties>
 </tile>
 <tile id="7" type="sign">
  <properties>
   <property name="role" value="sign"/>
  </properties>
 </tile>
 <tile id="8" type="lever">
  <properties>
   <property name="role" value="lever"/>
  </properties>
 </tile>
 <tile id="9" type="gate">
  <properties>
   <property name="role" value="gate"/>
  </properties>
 </tile>
 <tile id="10" type="oneway">
  <properties>
   <property name="role" value="oneway"/>
  </properties>
 </tile>
</tileset>
