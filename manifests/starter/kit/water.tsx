<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="water" tilewidth="16" tileheight="16" tilecount="48" columns="8">
 <image source="images/water.png" width="128" height="96"/>
 <tile id="47" probability="0.15"/>
 <wangsets>
  <wangset name="water" type="mixed" tile="0">
   <wangcolor name="water" color="#3666bb" tile="46" probability="1"/>
   <wangcolor name="floor" color="#c5ab7b" tile="-1" probability="1"/>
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
   <wangtile tileid="47" wangid="1,1,1,1,1,1,1,1"/>
   <properties>
    <property name="blocks" type="bool" value="true"/>
    <property name="role" value="terrain"/>
   </properties>
  </wangset>
 </wangsets>
</tileset>
