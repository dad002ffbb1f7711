<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="cave" tilewidth="16" tileheight="16" tilecount="192" columns="16">
 <image source="cave.png" width="256" height="192"/>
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
 <tile id="6" type="Shut">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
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
 <tile id="21" type="Solid"/>
 <tile id="22" type="Solid"/>
 <tile id="23" type="Solid"/>
 <tile id="24" type="Solid"/>
 <tile id="25" type="Solid"/>
 <tile id="26" type="Solid"/>
 <tile id="27" type="Solid"/>
 <tile id="28" type="Solid"/>
 <tile id="29" type="Solid"/>
 <tile id="32" type="Solid"/>
 <tile id="33" type="Brittle">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="34" type="Cracked">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="35" type="Shut">
  <properties>
   <property name="Solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="60" type="Solid"/>
 <tile id="61" type="Solid">
  <animation>
   <frame tileid="61" duration="200"/>
   <frame tileid="62" duration="200"/>
   <frame tileid="63" duration="200"/>
   <frame tileid="64" duration="200"/>
  </animation>
 </tile>
 <tile id="65" type="Water">
  <animation>
   <frame tileid="65" duration="200"/>
   <frame tileid="66" duration="200"/>
   <frame tileid="67" duration="200"/>
   <frame tileid="68" duration="200"/>
  </animation>
 </tile>
 <tile id="69" type="Water">
  <animation>
   <frame tileid="69" duration="200"/>
   <frame tileid="70" duration="200"/>
   <frame tileid="71" duration="200"/>
   <frame tileid="72" duration="200"/>
  </animation>
 </tile>
 <tile id="73" type="Water">
  <animation>
   <frame tileid="73" duration="200"/>
   <frame tileid="74" duration="200"/>
   <frame tileid="75" duration="200"/>
   <frame tileid="76" duration="200"/>
  </animation>
 </tile>
 <tile id="77" type="Water">
  <animation>
   <frame tileid="77" duration="200"/>
   <frame tileid="78" duration="200"/>
   <frame tileid="79" duration="200"/>
   <frame tileid="80" duration="200"/>
  </animation>
 </tile>
 <tile id="81" type="Water">
  <animation>
   <frame tileid="81" duration="200"/>
   <frame tileid="82" duration="200"/>
   <frame tileid="83" duration="200"/>
   <frame tileid="84" duration="200"/>
  </animation>
 </tile>
 <tile id="85" type="Water">
  <animation>
   <frame tileid="85" duration="200"/>
   <frame tileid="86" duration="200"/>
   <frame tileid="87" duration="200"/>
   <frame tileid="88" duration="200"/>
  </animation>
 </tile>
 <tile id="89" type="Water">
  <animation>
   <frame tileid="89" duration="200"/>
   <frame tileid="90" duration="200"/>
   <frame tileid="91" duration="200"/>
   <frame tileid="92" duration="200"/>
  </animation>
 </tile>
 <tile id="93" type="Water">
  <animation>
   <frame tileid="93" duration="200"/>
   <frame tileid="94" duration="200"/>
   <frame tileid="95" duration="200"/>
   <frame tileid="96" duration="200"/>
  </animation>
 </tile>
 <tile id="97" type="Water">
  <animation>
   <frame tileid="97" duration="200"/>
   <frame tileid="98" duration="200"/>
   <frame tileid="99" duration="200"/>
   <frame tileid="100" duration="200"/>
  </animation>
 </tile>
 <tile id="101" type="Water">
  <animation>
   <frame tileid="101" duration="200"/>
   <frame tileid="102" duration="200"/>
   <frame tileid="103" duration="200"/>
   <frame tileid="104" duration="200"/>
  </animation>
 </tile>
 <tile id="105" type="Water">
  <animation>
   <frame tileid="105" duration="200"/>
   <frame tileid="106" duration="200"/>
   <frame tileid="107" duration="200"/>
   <frame tileid="108" duration="200"/>
  </animation>
 </tile>
 <tile id="109" type="Water">
  <animation>
   <frame tileid="109" duration="200"/>
   <frame tileid="110" duration="200"/>
   <frame tileid="111" duration="200"/>
   <frame tileid="112" duration="200"/>
  </animation>
 </tile>
 <tile id="113" type="Water">
  <animation>
   <frame tileid="113" duration="200"/>
   <frame tileid="114" duration="200"/>
   <frame tileid="115" duration="200"/>
   <frame tileid="116" duration="200"/>
  </animation>
 </tile>
 <tile id="117" type="Water">
  <animation>
   <frame tileid="117" duration="200"/>
   <frame tileid="118" duration="200"/>
   <frame tileid="119" duration="200"/>
   <frame tileid="120" duration="200"/>
  </animation>
 </tile>
 <tile id="121" type="Water">
  <animation>
   <frame tileid="121" duration="200"/>
   <frame tileid="122" duration="200"/>
   <frame tileid="123" duration="200"/>
   <frame tileid="124" duration="200"/>
  </animation>
 </tile>
 <tile id="125" type="Water">
  <animation>
   <frame tileid="125" duration="200"/>
   <frame tileid="126" duration="200"/>
   <frame tileid="127" duration="200"/>
   <frame tileid="128" duration="200"/>
  </animation>
 </tile>
 <tile id="129" type="Water">
  <animation>
   <frame tileid="129" duration="200"/>
   <frame tileid="130" duration="200"/>
   <frame tileid="131" duration="200"/>
   <frame tileid="132" duration="200"/>
  </animation>
 </tile>
 <tile id="133" type="Water">
  <animation>
   <frame tileid="133" duration="200"/>
   <frame tileid="134" duration="200"/>
   <frame tileid="135" duration="200"/>
   <frame tileid="136" duration="200"/>
  </animation>
 </tile>
 <tile id="137" type="Water">
  <animation>
   <frame tileid="137" duration="200"/>
   <frame tileid="138" duration="200"/>
   <frame tileid="139" duration="200"/>
   <frame tileid="140" duration="200"/>
  </animation>
 </tile>
 <tile id="141" type="Water">
  <animation>
   <frame tileid="141" duration="200"/>
   <frame tileid="142" duration="200"/>
   <frame tileid="143" duration="200"/>
   <frame tileid="144" duration="200"/>
  </animation>
 </tile>
 <tile id="145" type="Water">
  <animation>
   <frame tileid="145" duration="200"/>
   <frame tileid="146" duration="200"/>
   <frame tileid="147" duration="200"/>
   <frame tileid="148" duration="200"/>
  </animation>
 </tile>
 <tile id="149" type="Water">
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
</tileset>
