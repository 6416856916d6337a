<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="crypt" tilewidth="16" tileheight="16" tilecount="64" columns="8">
 <image source="images/crypt.png" width="128" height="128"/>
 <tile id="48" probability="0.15"/>
 <tile id="49" probability="0.08"/>
 <tile id="50" probability="0.06"/>
 <tile id="51" probability="0.1"/>
 <tile id="52" probability="0.15"/>
 <tile id="53" probability="0.08"/>
 <tile id="54" probability="0.06"/>
 <tile id="55" probability="0.1"/>
 <tile id="56" type="crypt_floor">
  <properties>
   <property name="role" value="floor"/>
  </properties>
 </tile>
 <tile id="57" type="crypt_floor" probability="0.5">
  <properties>
   <property name="role" value="floor"/>
  </properties>
 </tile>
 <tile id="58" type="crypt_floor" probability="0.15">
  <properties>
   <property name="role" value="floor"/>
  </properties>
 </tile>
 <tile id="59" type="crypt_floor" probability="0.15">
  <properties>
   <property name="role" value="floor"/>
  </properties>
 </tile>
 <tile id="60" type="crypt_floor" probability="0.08">
  <properties>
   <property name="role" value="floor"/>
  </properties>
 </tile>
 <tile id="61" type="crypt_floor" probability="0.08">
  <properties>
   <property name="role" value="floor"/>
  </properties>
 </tile>
 <tile id="62" type="crypt_floor" probability="0.02">
  <properties>
   <property name="role" value="floor"/>
  </properties>
 </tile>
 <tile id="63" type="crypt_floor" probability="0.01">
  <properties>
   <property name="role" value="floor"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="crypt_wall" type="mixed" tile="0">
   <wangcolor name="wall" color="#8b96bb" tile="0" probability="1"/>
   <wangcolor name="open" color="#52abe9" tile="56" probability="1"/>
   <wangtile tileid="0" wangid="2,2,2,2,2,2,2,2"/>
   <wangtile tileid="1" wangid="1,2,2,2,2,2,2,2"/>
   <wangtile tileid="2" wangid="2,2,1,2,2,2,2,2"/>
   <wangtile tileid="3" wangid="1,2,1,2,2,2,2,2"/>
   <wangtile tileid="4" wangid="1,1,1,2,2,2,2,2"/>
   <wangtile tileid="5" wangid="2,2,2,2,1,2,2,2"/>
   <wangtile tileid="6" wangid="1,2,2,2,1,2,2,2"/>
   <wangtile tileid="7" wangid="2,2,1,2,1,2,2,2"/>
   <wangtile tileid="8" wangid="1,2,1,2,1,2,2,2"/>
   <wangtile tileid="9" wangid="1,1,1,2,1,2,2,2"/>
   <wangtile tileid="10" wangid="2,2,1,1,1,2,2,2"/>
   <wangtile tileid="11" wangid="1,2,1,1,1,2,2,2"/>
   <wangtile tileid="12" wangid="1,1,1,1,1,2,2,2"/>
   <wangtile tileid="13" wangid="2,2,2,2,2,2,1,2"/>
   <wangtile tileid="14" wangid="1,2,2,2,2,2,1,2"/>
   <wangtile tileid="15" wangid="2,2,1,2,2,2,1,2"/>
   <wangtile tileid="16" wangid="1,2,1,2,2,2,1,2"/>
   <wangtile tileid="17" wangid="1,1,1,2,2,2,1,2"/>
   <wangtile tileid="18" wangid="2,2,2,2,1,2,1,2"/>
   <wangtile tileid="19" wangid="1,2,2,2,1,2,1,2"/>
   <wangtile tileid="20" wangid="2,2,1,2,1,2,1,2"/>
   <wangtile tileid="21" wangid="1,2,1,2,1,2,1,2"/>
   <wangtile tileid="22" wangid="1,1,1,2,1,2,1,2"/>
   <wangtile tileid="23" wangid="2,2,1,1,1,2,1,2"/>
   <wangtile tileid="24" wangid="1,2,1,1,1,2,1,2"/>
   <wangtile tileid="25" wangid="1,1,1,1,1,2,1,2"/>
   <wangtile tileid="26" wangid="2,2,2,2,1,1,1,2"/>
   <wangtile tileid="27" wangid="1,2,2,2,1,1,1,2"/>
   <wangtile tileid="28" wangid="2,2,1,2,1,1,1,2"/>
   <wangtile tileid="29" wangid="1,2,1,2,1,1,1,2"/>
   <wangtile tileid="30" wangid="1,1,1,2,1,1,1,2"/>
   <wangtile tileid="31" wangid="2,2,1,1,1,1,1,2"/>
   <wangtile tileid="32" wangid="1,2,1,1,1,1,1,2"/>
   <wangtile tileid="33" wangid="1,1,1,1,1,1,1,2"/>
   <wangtile tileid="34" wangid="1,2,2,2,2,2,1,1"/>
   <wangtile tileid="35" wangid="1,2,1,2,2,2,1,1"/>
   <wangtile tileid="36" wangid="1,1,1,2,2,2,1,1"/>
   <wangtile tileid="37" wangid="1,2,2,2,1,2,1,1"/>
   <wangtile tileid="38" wangid="1,2,1,2,1,2,1,1"/>
   <wangtile tileid="39" wangid="1,1,1,2,1,2,1,1"/>
   <wangtile tileid="40" wangid="1,2,1,1,1,2,1,1"/>
   <wangtile tileid="41" wangid="1,1,1,1,1,2,1,1"/>
   <wangtile tileid="42" wangid="1,2,2,2,1,1,1,1"/>
   <wangtile tileid="43" wangid="1,2,1,2,1,1,1,1"/>
   <wangtile tileid="44" wangid="1,1,1,2,1,1,1,1"/>
   <wangtile tileid="45" wangid="1,2,1,1,1,1,1,1"/>
   <wangtile tileid="46" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="48" wangid="2,2,1,2,2,2,1,2"/>
   <wangtile tileid="49" wangid="2,2,1,2,2,2,1,2"/>
   <wangtile tileid="50" wangid="2,2,1,2,2,2,1,2"/>
   <wangtile tileid="51" wangid="2,2,1,2,2,2,1,2"/>
   <wangtile tileid="52" wangid="1,1,1,2,2,2,1,1"/>
   <wangtile tileid="53" wangid="1,1,1,2,2,2,1,1"/>
   <wangtile tileid="54" wangid="1,1,1,2,2,2,1,1"/>
   <wangtile tileid="55" wangid="1,1,1,2,2,2,1,1"/>
   <properties>
    <property name="role" value="wall"/>
   </properties>
  </wangset>
 </wangsets>
</tileset>
