<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="decor" tilewidth="16" tileheight="16" tilecount="24" columns="8">
 <image source="images/decor.png" width="128" height="48"/>
 <tile id="0" type="fern">
  <properties>
   <property name="place" value="wall"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="1" type="flowers">
  <properties>
   <property name="place" value="any"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="2" type="toadstools">
  <properties>
   <property name="place" value="corner"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="3" type="rubble">
  <properties>
   <property name="place" value="any"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="4" type="bones">
  <properties>
   <property name="place" value="any"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="5" type="cobweb">
  <properties>
   <property name="place" value="corner"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="6" type="candles">
  <properties>
   <property name="place" value="wall"/>
   <property name="purpose" value="crypt"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="7" type="tomb">
  <properties>
   <property name="place" value="centre"/>
   <property name="purpose" value="crypt"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="8" type="urn">
  <properties>
   <property name="breakable" type="bool" value="true"/>
   <property name="place" value="corner"/>
   <property name="purpose" value="treasure"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="9" type="barrel">
  <properties>
   <property name="breakable" type="bool" value="true"/>
   <property name="place" value="corner"/>
   <property name="purpose" value="shop"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="10" type="crate">
  <properties>
   <property name="breakable" type="bool" value="true"/>
   <property name="place" value="wall"/>
   <property name="purpose" value="shop"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="11" type="bookshelf">
  <properties>
   <property name="place" value="wall"/>
   <property name="purpose" value="library"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="12" type="table">
  <properties>
   <property name="place" value="centre"/>
   <property name="purpose" value="library"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="13" type="bedroll">
  <properties>
   <property name="place" value="wall"/>
   <property name="purpose" value="rest"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="14" type="campfire">
  <properties>
   <property name="place" value="centre"/>
   <property name="purpose" value="rest"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="15" type="brazier">
  <properties>
   <property name="place" value="corner"/>
   <property name="purpose" value="boss"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="16" type="anvil">
  <properties>
   <property name="place" value="centre"/>
   <property name="purpose" value="fight"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="17" type="weapon_rack">
  <properties>
   <property name="place" value="wall"/>
   <property name="purpose" value="fight"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="18" type="statue">
  <properties>
   <property name="place" value="wall"/>
   <property name="purpose" value="entrance"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="19" type="crystals">
  <properties>
   <property name="place" value="wall"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
 <tile id="20" type="fountain">
  <properties>
   <property name="place" value="centre"/>
   <property name="purpose" value="rest"/>
   <property name="role" value="decor"/>
  </properties>
 </tile>
</tileset>
