<?xml version="1.0" encoding="utf-8"?>
<!-- What the manifest uses of Android 14's framework, for Debian's older one. The ids and values are Android's public constants. -->
<resources>
  <public type="attr" name="configChanges" id="0x0101001f"/>
  <public type="attr" name="enableOnBackInvokedCallback" id="0x0101066c"/>
  <attr name="enableOnBackInvokedCallback" format="boolean"/>
  <attr name="configChanges">
    <flag name="mcc" value="0x1"/>
    <flag name="mnc" value="0x2"/>
    <flag name="locale" value="0x4"/>
    <flag name="touchscreen" value="0x8"/>
    <flag name="keyboard" value="0x10"/>
    <flag name="keyboardHidden" value="0x20"/>
    <flag name="navigation" value="0x40"/>
    <flag name="orientation" value="0x80"/>
    <flag name="screenLayout" value="0x100"/>
    <flag name="uiMode" value="0x200"/>
    <flag name="screenSize" value="0x400"/>
    <flag name="smallestScreenSize" value="0x800"/>
    <flag name="density" value="0x1000"/>
    <flag name="layoutDirection" value="0x2000"/>
    <flag name="colorMode" value="0x4000"/>
    <flag name="grammaticalGender" value="0x8000"/>
    <flag name="fontWeightAdjustment" value="0x10000000"/>
    <flag name="fontScale" value="0x40000000"/>
  </attr>
  <!-- aapt2 looks a flag's name up by its id, so these must be ids that the older framework has no other use for. -->
  <public type="id" name="mcc" id="0x01022000"/>
  <public type="id" name="mnc" id="0x01022001"/>
  <public type="id" name="locale" id="0x01022002"/>
  <public type="id" name="touchscreen" id="0x01022003"/>
  <public type="id" name="keyboard" id="0x01022004"/>
  <public type="id" name="keyboardHidden" id="0x01022005"/>
  <public type="id" name="navigation" id="0x01022006"/>
  <public type="id" name="orientation" id="0x01022007"/>
  <public type="id" name="screenLayout" id="0x01022008"/>
  <public type="id" name="uiMode" id="0x01022009"/>
  <public type="id" name="screenSize" id="0x0102200a"/>
  <public type="id" name="smallestScreenSize" id="0x0102200b"/>
  <public type="id" name="density" id="0x0102200c"/>
  <public type="id" name="layoutDirection" id="0x0102200d"/>
  <public type="id" name="colorMode" id="0x0102200e"/>
  <public type="id" name="grammaticalGender" id="0x0102200f"/>
  <public type="id" name="fontWeightAdjustment" id="0x01022010"/>
  <public type="id" name="fontScale" id="0x01022011"/>
</resources>
