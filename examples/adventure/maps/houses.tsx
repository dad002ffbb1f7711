<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="houses" tilewidth="16" tileheight="16" tilecount="64" columns="16">
 <image source="houses.png" width="256" height="64"/>
 <tile id="0" type="OpenChest">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1" type="Solid"/>
 <tile id="2" type="Solid"/>
 <tile id="3" type="Solid"/>
 <tile id="4" type="Solid"/>
 <tile id="5" type="Solid"/>
 <tile id="6" type="Solid"/>
 <tile id="7" type="Solid"/>
 <tile id="8" type="Solid"/>
 <tile id="16" type="Solid"/>
 <tile id="17" type="Solid"/>
 <tile id="18" type="Solid"/>
 <tile id="19" type="Solid"/>
 <tile id="20" type="Solid"/>
 <tile id="21" type="Solid"/>
 <tile id="22" type="Solid"/>
 <tile id="23" type="Solid"/>
 <tile id="24" type="Solid"/>
 <tile id="25" type="Solid"/>
 <tile id="26" type="Solid"/>
 <tile id="27" type="Solid"/>
 <tile id="28" type="Solid"/>
 <tile id="29" type="Solid"/>
 <tile id="30" type="Solid"/>
 <tile id="31" type="Solid"/>
 <tile id="32" type="Solid"/>
 <tile id="33" type="Brittle">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="43" type="Solid"/>
 <tile id="44" type="Solid"/>
 <tile id="45" type="Solid"/>
 <tile id="46" type="Solid">
  <animation>
   <frame tileid="46" duration="200"/>
   <frame tileid="47" duration="200"/>
   <frame tileid="48" duration="200"/>
   <frame tileid="49" duration="200"/>
  </animation>
 </tile>
 <tile id="50" type="Solid">
  <animation>
   <frame tileid="50" duration="200"/>
   <frame tileid="51" duration="200"/>
   <frame tileid="52" duration="200"/>
   <frame tileid="53" duration="200"/>
  </animation>
 </tile>
</tileset>
