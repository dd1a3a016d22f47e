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
</resources>
