<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="forest" tilewidth="16" tileheight="16" tilecount="160" columns="16">
 <image source="forest.png" width="256" height="160"/>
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
 <tile id="3" type="Shut">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4" type="Shut">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="5" type="Shut">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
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
 <tile id="19" type="Brittle">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="45" type="Solid"/>
 <tile id="46" type="Solid"/>
 <tile id="47" type="Solid"/>
 <tile id="48" type="Shut">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="84" type="Water">
  <animation>
   <frame tileid="84" duration="200"/>
   <frame tileid="85" duration="200"/>
   <frame tileid="86" duration="200"/>
   <frame tileid="87" duration="200"/>
  </animation>
 </tile>
 <tile id="88" type="Water">
  <animation>
   <frame tileid="88" duration="200"/>
   <frame tileid="89" duration="200"/>
   <frame tileid="90" duration="200"/>
   <frame tileid="91" duration="200"/>
  </animation>
 </tile>
 <tile id="92" type="Water">
  <animation>
   <frame tileid="92" duration="200"/>
   <frame tileid="93" duration="200"/>
   <frame tileid="94" duration="200"/>
   <frame tileid="95" duration="200"/>
  </animation>
 </tile>
 <tile id="96" type="Water">
  <animation>
   <frame tileid="96" duration="200"/>
   <frame tileid="97" duration="200"/>
   <frame tileid="98" duration="200"/>
   <frame tileid="99" duration="200"/>
  </animation>
 </tile>
 <tile id="100" type="Water">
  <animation>
   <frame tileid="100" duration="200"/>
   <frame tileid="101" duration="200"/>
   <frame tileid="102" duration="200"/>
   <frame tileid="103" duration="200"/>
  </animation>
 </tile>
 <tile id="104" type="Water">
  <animation>
   <frame tileid="104" duration="200"/>
   <frame tileid="105" duration="200"/>
   <frame tileid="106" duration="200"/>
   <frame tileid="107" duration="200"/>
  </animation>
 </tile>
 <tile id="108" type="Water">
  <animation>
   <frame tileid="108" duration="200"/>
   <frame tileid="109" duration="200"/>
   <frame tileid="110" duration="200"/>
   <frame tileid="111" duration="200"/>
  </animation>
 </tile>
 <tile id="112" type="Water">
  <animation>
   <frame tileid="112" duration="200"/>
   <frame tileid="113" duration="200"/>
   <frame tileid="114" duration="200"/>
   <frame tileid="115" duration="200"/>
  </animation>
 </tile>
 <tile id="116" type="Water">
  <animation>
   <frame tileid="116" duration="200"/>
   <frame tileid="117" duration="200"/>
   <frame tileid="118" duration="200"/>
   <frame tileid="119" duration="200"/>
  </animation>
 </tile>
 <tile id="120" type="Water">
  <animation>
   <frame tileid="120" duration="200"/>
   <frame tileid="121" duration="200"/>
   <frame tileid="122" duration="200"/>
   <frame tileid="123" duration="200"/>
  </animation>
 </tile>
 <tile id="124" type="Water">
  <animation>
   <frame tileid="124" duration="200"/>
   <frame tileid="125" duration="200"/>
   <frame tileid="126" duration="200"/>
   <frame tileid="127" duration="200"/>
  </animation>
 </tile>
 <tile id="128" type="Water">
  <animation>
   <frame tileid="128" duration="200"/>
   <frame tileid="129" duration="200"/>
   <frame tileid="130" duration="200"/>
   <frame tileid="131" duration="200"/>
  </animation>
 </tile>
 <tile id="132" type="Water">
  <animation>
   <frame tileid="132" duration="200"/>
   <frame tileid="133" duration="200"/>
   <frame tileid="134" duration="200"/>
   <frame tileid="135" duration="200"/>
  </animation>
 </tile>
 <tile id="136" type="Water">
  <animation>
   <frame tileid="136" duration="200"/>
   <frame tileid="137" duration="200"/>
   <frame tileid="138" duration="200"/>
   <frame tileid="139" duration="200"/>
  </animation>
 </tile>
 <tile id="140" type="Water">
  <animation>
   <frame tileid="140" duration="200"/>
   <frame tileid="141" duration="200"/>
   <frame tileid="142" duration="200"/>
   <frame tileid="143" duration="200"/>
  </animation>
 </tile>
 <tile id="144" type="Water">
  <animation>
   <frame tileid="144" duration="200"/>
   <frame tileid="145" duration="200"/>
   <frame tileid="146" duration="200"/>
   <frame tileid="147" duration="200"/>
  </animation>
 </tile>
 <tile id="148" type="Water">
  <animation>
   <frame tileid="148" duration="200"/>
   <frame tileid="149" duration="200"/>
   <frame tileid="150" duration="200"/>
   <frame tileid="151" duration="200"/>
  </animation>
 </tile>
 <tile id="152" type="Water">
  <animation>
   <frame tileid="152" duration="200"/>
   <frame tileid="153" duration="200"/>
   <frame tileid="154" duration="200"/>
   <frame tileid="155" duration="200"/>
  </animation>
 </tile>
 <tile id="156" type="Water">
  <animation>
   <frame tileid="156" duration="200"/>
   <frame tileid="157" duration="200"/>
   <frame tileid="158" duration="200"/>
   <frame tileid="159" duration="200"/>
  </animation>
 </tile>
</tileset>
