<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="monsters" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="images/monsters.png" width="128" height="32"/>
 <tile id="0" type="slime">
  <properties>
   <property name="ai" value="wander"/>
   <property name="group" value="1..3"/>
   <property name="health" type="int" value="4"/>
   <property name="max_difficulty" type="int" value="4"/>
   <property name="min_difficulty" type="int" value="1"/>
   <property name="role" value="monster"/>
   <property name="threat" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="1" type="rat">
  <properties>
   <property name="ai" value="chase"/>
   <property name="group" value="2..4"/>
   <property name="health" type="int" value="3"/>
   <property name="max_difficulty" type="int" value="6"/>
   <property name="min_difficulty" type="int" value="1"/>
   <property name="role" value="monster"/>
   <property name="threat" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="2" type="goblin">
  <properties>
   <property name="ai" value="chase"/>
   <property name="group" value="2..3"/>
   <property name="health" type="int" value="7"/>
   <property name="max_difficulty" type="int" value="5"/>
   <property name="min_difficulty" type="int" value="2"/>
   <property name="role" value="monster"/>
   <property name="threat" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="3" type="shroom">
  <properties>
   <property name="ai" value="ambush"/>
   <property name="group" value="1..2"/>
   <property name="health" type="int" value="10"/>
   <property name="max_difficulty" type="int" value="5"/>
   <property name="min_difficulty" type="int" value="3"/>
   <property name="role" value="monster"/>
   <property name="threat" type="int" value="3"/>
  </properties>
 </tile>
 <tile id="4" type="bat">
  <properties>
   <property name="ai" value="wander"/>
   <property name="flies" type="bool" value="true"/>
   <property name="group" value="2..4"/>
   <property name="health" type="int" value="4"/>
   <property name="max_difficulty" type="int" value="10"/>
   <property name="min_difficulty" type="int" value="3"/>
   <property name="role" value="monster"/>
   <property name="threat" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="5" type="skeleton">
  <properties>
   <property name="ai" value="chase"/>
   <property name="group" value="2..3"/>
   <property name="health" type="int" value="14"/>
   <property name="max_difficulty" type="int" value="9"/>
   <property name="min_difficulty" type="int" value="5"/>
   <property name="role" value="monster"/>
   <property name="threat" type="int" value="4"/>
  </properties>
 </tile>
 <tile id="6" type="ghost">
  <properties>
   <property name="ai" value="ambush"/>
   <property name="flies" type="bool" value="true"/>
   <property name="group" value="1..2"/>
   <property name="health" type="int" value="12"/>
   <property name="max_difficulty" type="int" value="9"/>
   <property name="min_difficulty" type="int" value="6"/>
   <property name="role" value="monster"/>
   <property name="threat" type="int" value="5"/>
  </properties>
 </tile>
 <tile id="7" type="necromancer">
  <properties>
   <property name="ai" value="ranged"/>
   <property name="group" value="1..1"/>
   <property name="health" type="int" value="22"/>
   <property name="max_difficulty" type="int" value="10"/>
   <property name="min_difficulty" type="int" value="7"/>
   <property name="role" value="monster"/>
   <property name="threat" type="int" value="8"/>
  </properties>
 </tile>
 <tile id="8" type="imp">
  <properties>
   <property name="ai" value="ranged"/>
   <property name="flies" type="bool" value="true"/>
   <property name="group" value="2..4"/>
   <property name="health" type="int" value="16"/>
   <property name="max_difficulty" type="int" value="12"/>
   <property name="min_difficulty" type="int" value="9"/>
   <property name="role" value="monster"/>
   <property name="threat" type="int" value="5"/>
  </properties>
 </tile>
 <tile id="9" type="flame">
  <properties>
   <property name="ai" value="wander"/>
   <property name="group" value="1..3"/>
   <property name="health" type="int" value="14"/>
   <property name="max_difficulty" type="int" value="12"/>
   <property name="min_difficulty" type="int" value="9"/>
   <property name="role" value="monster"/>
   <property name="threat" type="int" value="6"/>
  </properties>
 </tile>
 <tile id="10" type="iron_knight">
  <properties>
   <property name="ai" value="guard"/>
   <property name="group" value="1..2"/>
   <property name="health" type="int" value="36"/>
   <property name="max_difficulty" type="int" value="12"/>
   <property name="min_difficulty" type="int" value="10"/>
   <property name="role" value="monster"/>
   <property name="threat" type="int" value="10"/>
  </properties>
 </tile>
</tileset>
