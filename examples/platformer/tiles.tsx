<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="72" columns="8">
 <image source="tiles.png" width="128" height="144"/>
 <tile id="1" type="Solid"/>
 <tile id="2" type="Solid"/>
 <tile id="3" type="Solid"/>
 <tile id="4" type="Solid"/>
 <tile id="5" type="Solid"/>
 <tile id="6" type="Solid"/>
 <tile id="7" type="Solid"/>
 <tile id="8" type="Solid"/>
 <tile id="9" type="Solid"/>
 <tile id="10" type="Solid"/>
 <tile id="11" type="Solid"/>
 <tile id="12" type="Solid"/>
 <tile id="13" type="Solid"/>
 <tile id="14" type="Solid"/>
 <tile id="15" type="Solid"/>
 <tile id="16" type="Solid"/>
 <tile id="17" type="Solid"/>
 <tile id="18" type="Solid"/>
 <tile id="19" type="Solid"/>
 <tile id="20" type="Ledge"/>
 <tile id="21" type="Spikes"/>
 <tile id="22" type="Coin">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="23" type="Spring"/>
 <tile id="24" type="Lantern">
  <properties>
   <property name="removable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="28" type="Door"/>
 <tile id="29" type="Door"/>
 <tile id="31" type="Water"/>
</tileset>
