<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tower" tilewidth="16" tileheight="16" tilecount="96" columns="16">
 <image source="tower.png" width="256" height="96"/>
 <tile id="0" type="OpenChest">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1" type="RungGong">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="Bars">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3" type="Stone">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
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
 <tile id="16" type="Shut">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="17" type="Shut">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="18" type="Shut">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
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
 <tile id="33" type="Solid"/>
 <tile id="34" type="Solid"/>
 <tile id="35" type="Solid"/>
 <tile id="36" type="Cracked">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="37" type="Shut">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="38" type="Spikes"/>
 <tile id="56" type="Solid"/>
 <tile id="57" type="Solid"/>
 <tile id="58" type="Solid"/>
 <tile id="59" type="Brittle">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="66" type="Water"/>
 <tile id="67" type="Water"/>
 <tile id="68" type="Water"/>
 <tile id="69" type="Water"/>
 <tile id="70" type="Water"/>
 <tile id="71" type="Water"/>
 <tile id="72" type="Water"/>
 <tile id="73" type="Water"/>
 <tile id="74" type="Water"/>
 <tile id="75" type="Water"/>
 <tile id="76" type="Water"/>
 <tile id="77" type="Water"/>
 <tile id="78" type="Water"/>
 <tile id="79" type="Water"/>
 <tile id="80" type="Water"/>
 <tile id="81" type="Water"/>
 <tile id="82" type="Water"/>
 <tile id="83" type="Water"/>
 <tile id="84" type="Water"/>
 <tile id="85" type="Water"/>
 <tile id="86" type="Water"/>
 <tile id="87" type="Water"/>
 <tile id="88" type="Water"/>
 <tile id="89" type="Water"/>
 <tile id="90" type="Water"/>
 <tile id="91" type="Solid">
  <animation>
   <frame tileid="91" duration="200"/>
   <frame tileid="92" duration="200"/>
   <frame tileid="93" duration="200"/>
   <frame tileid="94" duration="200"/>
  </animation>
 </tile>
</tileset>
