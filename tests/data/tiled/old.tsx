<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE tileset SYSTEM "map.dtd">
<tileset version="1.2" name="old" tilewidth="18" tileheight="10">
 <image source="art/sheet.png" width="72" height="20"/>
 <terraintypes>
  <terrain name="grass" tile="0"/>
  <terrain name="water" tile="3"/>
 </terraintypes>
 <tile id="2" terrain="0,1,,1"/>
 <wangsets>
  <wangset name="both" tile="-1">
   <wangcornercolor name="sand" color="#ffff00" tile="-1" probability="1"/>
   <wangcornercolor name="mud" color="#804000" tile="-1" probability="1"/>
   <wangedgecolor name="road" color="#808080" tile="-1" probability="1"/>
   <wangtile tileid="4" wangid="0x20001001"/>
   <wangtile tileid="4" wangid="0x201001" hflip="1"/>
  </wangset>
  <wangset name="fence" tile="-1">
   <wangedgecolor name="rail" color="#808080" tile="-1" probability="1"/>
   <wangtile tileid="7" wangid="0x100"/>
  </wangset>
 </wangsets>
</tileset>
