<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="outdoors" tilewidth="16" tileheight="16" tilecount="240" columns="16">
 <image source="outdoors.png" width="256" height="240"/>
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
 <tile id="20" type="Solid"/>
 <tile id="21" type="Shut">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="22" type="Shut">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="32" type="Solid"/>
 <tile id="33" type="Solid"/>
 <tile id="34" type="Solid"/>
 <tile id="35" type="Solid"/>
 <tile id="36" type="Solid"/>
 <tile id="37" type="Solid"/>
 <tile id="38" type="Brittle">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="76" type="Solid"/>
 <tile id="77" type="Solid"/>
 <tile id="78" type="Solid"/>
 <tile id="79" type="Solid"/>
 <tile id="80" type="Solid"/>
 <tile id="81" type="Solid"/>
 <tile id="82" type="Solid"/>
 <tile id="83" type="Solid"/>
 <tile id="84" type="Solid"/>
 <tile id="85" type="Solid"/>
 <tile id="86" type="Solid"/>
 <tile id="87" type="Solid"/>
 <tile id="88" type="Solid"/>
 <tile id="89" type="Solid"/>
 <tile id="90" type="Solid"/>
 <tile id="91" type="Solid"/>
 <tile id="92" type="Solid"/>
 <tile id="93" type="Solid"/>
 <tile id="94" type="Solid"/>
 <tile id="95" type="Solid"/>
 <tile id="96" type="Solid"/>
 <tile id="97" type="Solid"/>
 <tile id="98" type="Solid"/>
 <tile id="99" type="Solid"/>
 <tile id="100" type="Solid"/>
 <tile id="101" type="Solid"/>
 <tile id="102" type="Solid"/>
 <tile id="103" type="Solid"/>
 <tile id="104" type="Cracked">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="105" type="Cracked">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="106" type="Shut">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="109" type="Solid"/>
 <tile id="110" type="Solid"/>
 <tile id="111" type="Solid"/>
 <tile id="112" type="Solid"/>
 <tile id="113" type="Solid"/>
 <tile id="114" type="Solid"/>
 <tile id="115" type="Solid"/>
 <tile id="116" type="Solid"/>
 <tile id="117" type="Solid"/>
 <tile id="118" type="Solid"/>
 <tile id="119" type="Solid"/>
 <tile id="120" type="Solid"/>
 <tile id="121" type="Solid"/>
 <tile id="122" type="Solid"/>
 <tile id="123" type="Solid"/>
 <tile id="124" type="Solid"/>
 <tile id="125">
  <animation>
   <frame tileid="125" duration="200"/>
   <frame tileid="126" duration="200"/>
   <frame tileid="127" duration="200"/>
   <frame tileid="128" duration="200"/>
  </animation>
 </tile>
 <tile id="129">
  <animation>
   <frame tileid="129" duration="200"/>
   <frame tileid="130" duration="200"/>
   <frame tileid="131" duration="200"/>
   <frame tileid="132" duration="200"/>
  </animation>
 </tile>
 <tile id="133" type="Shallows">
  <animation>
   <frame tileid="133" duration="200"/>
   <frame tileid="134" duration="200"/>
   <frame tileid="135" duration="200"/>
   <frame tileid="136" duration="200"/>
  </animation>
 </tile>
 <tile id="137" type="Shallows">
  <animation>
   <frame tileid="137" duration="200"/>
   <frame tileid="138" duration="200"/>
   <frame tileid="139" duration="200"/>
   <frame tileid="140" duration="200"/>
  </animation>
 </tile>
 <tile id="141" type="Shallows">
  <animation>
   <frame tileid="141" duration="200"/>
   <frame tileid="142" duration="200"/>
   <frame tileid="143" duration="200"/>
   <frame tileid="144" duration="200"/>
  </animation>
 </tile>
 <tile id="145" type="Solid">
  <animation>
   <frame tileid="145" duration="200"/>
   <frame tileid="146" duration="200"/>
   <frame tileid="147" duration="200"/>
   <frame tileid="148" duration="200"/>
  </animation>
 </tile>
 <tile id="149" type="Solid">
  <animation>
   <frame tileid="149" duration="200"/>
   <frame tileid="150" duration="200"/>
   <frame tileid="151" duration="200"/>
   <frame tileid="152" duration="200"/>
  </animation>
 </tile>
 <tile id="153" type="Water">
  <animation>
   <frame tileid="153" duration="200"/>
   <frame tileid="154" duration="200"/>
   <frame tileid="155" duration="200"/>
   <frame tileid="156" duration="200"/>
  </animation>
 </tile>
 <tile id="157" type="Water">
  <animation>
   <frame tileid="157" duration="200"/>
   <frame tileid="158" duration="200"/>
   <frame tileid="159" duration="200"/>
   <frame tileid="160" duration="200"/>
  </animation>
 </tile>
 <tile id="161" type="Water">
  <animation>
   <frame tileid="161" duration="200"/>
   <frame tileid="162" duration="200"/>
   <frame tileid="163" duration="200"/>
   <frame tileid="164" duration="200"/>
  </animation>
 </tile>
 <tile id="165" type="Water">
  <animation>
   <frame tileid="165" duration="200"/>
   <frame tileid="166" duration="200"/>
   <frame tileid="167" duration="200"/>
   <frame tileid="168" duration="200"/>
  </animation>
 </tile>
 <tile id="169" type="Water">
  <animation>
   <frame tileid="169" duration="200"/>
   <frame tileid="170" duration="200"/>
   <frame tileid="171" duration="200"/>
   <frame tileid="172" duration="200"/>
  </animation>
 </tile>
 <tile id="173" type="Water">
  <animation>
   <frame tileid="173" duration="200"/>
   <frame tileid="174" duration="200"/>
   <frame tileid="175" duration="200"/>
   <frame tileid="176" duration="200"/>
  </animation>
 </tile>
 <tile id="177" type="Water">
  <animation>
   <frame tileid="177" duration="200"/>
   <frame tileid="178" duration="200"/>
   <frame tileid="179" duration="200"/>
   <frame tileid="180" duration="200"/>
  </animation>
 </tile>
 <tile id="181" type="Water">
  <animation>
   <frame tileid="181" duration="200"/>
   <frame tileid="182" duration="200"/>
   <frame tileid="183" duration="200"/>
   <frame tileid="184" duration="200"/>
  </animation>
 </tile>
 <tile id="185" type="Water">
  <animation>
   <frame tileid="185" duration="200"/>
   <frame tileid="186" duration="200"/>
   <frame tileid="187" duration="200"/>
   <frame tileid="188" duration="200"/>
  </animation>
 </tile>
 <tile id="189" type="Water">
  <animation>
   <frame tileid="189" duration="200"/>
   <frame tileid="190" duration="200"/>
   <frame tileid="191" duration="200"/>
   <frame tileid="192" duration="200"/>
  </animation>
 </tile>
 <tile id="193" type="Water">
  <animation>
   <frame tileid="193" duration="200"/>
   <frame tileid="194" duration="200"/>
   <frame tileid="195" duration="200"/>
   <frame tileid="196" duration="200"/>
  </animation>
 </tile>
 <tile id="197" type="Water">
  <animation>
   <frame tileid="197" duration="200"/>
   <frame tileid="198" duration="200"/>
   <frame tileid="199" duration="200"/>
   <frame tileid="200" duration="200"/>
  </animation>
 </tile>
 <tile id="201" type="Water">
  <animation>
   <frame tileid="201" duration="200"/>
   <frame tileid="202" duration="200"/>
   <frame tileid="203" duration="200"/>
   <frame tileid="204" duration="200"/>
  </animation>
 </tile>
 <tile id="205" type="Water">
  <animation>
   <frame tileid="205" duration="200"/>
   <frame tileid="206" duration="200"/>
   <frame tileid="207" duration="200"/>
   <frame tileid="208" duration="200"/>
  </animation>
 </tile>
 <tile id="209" type="Water">
  <animation>
   <frame tileid="209" duration="200"/>
   <frame tileid="210" duration="200"/>
   <frame tileid="211" duration="200"/>
   <frame tileid="212" duration="200"/>
  </animation>
 </tile>
 <tile id="213" type="Shut">
  <properties>
   <property name="Water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="213" duration="200"/>
   <frame tileid="214" duration="200"/>
   <frame tileid="215" duration="200"/>
   <frame tileid="216" duration="200"/>
  </animation>
 </tile>
 <tile id="217" type="Shut">
  <properties>
   <property name="Water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="217" duration="200"/>
   <frame tileid="218" duration="200"/>
   <frame tileid="219" duration="200"/>
   <frame tileid="220" duration="200"/>
  </animation>
 </tile>
 <tile id="221" type="Shut">
  <properties>
   <property name="Water" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="221" duration="200"/>
   <frame tileid="222" duration="200"/>
   <frame tileid="223" duration="200"/>
   <frame tileid="224" duration="200"/>
  </animation>
 </tile>
</tileset>
