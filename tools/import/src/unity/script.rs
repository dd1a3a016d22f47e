//! Tells uGUI's components apart. All but a few are one class, and differ only by their script.

use super::prefab::Object;
use super::{Reference, class};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Animation,
    Animator,
    AspectRatioFitter,
    Button,
    Camera,
    Canvas,
    CanvasGroup,
    CanvasScaler,
    ContentSizeFitter,
    Dropdown,
    Grid,
    Image,
    InputField,
    LayoutElement,
    Mask,
    Outline,
    RawImage,
    RectMask,
    Row,
    Column,
    Scrollbar,
    ScrollRect,
    Selectable,
    Shadow,
    Slider,
    Text,
    TextMeshPro,
    Toggle,
    /// A component whose job the engine does by itself.
    Redundant,
    Unknown,
}

/// The GUIDs of uGUI's library up to Unity 2019.1, when a script's file id named its class.
const OLD_LIBRARIES: [u128; 2] = [0xf5f67c52d1564df4a8936ccd202a3bd8, 0xf70555f144d8491a825f0804e09c671c];

/// Each script's old file id, its later GUID, and the fields that identify a class derived from it.
#[rustfmt::skip]
const SCRIPTS: &[(Kind, i64, u128, &[&str])] = &[
    (Kind::AspectRatioFitter, -1254083943, 0x86710e43de46f6f4bac7c8e50813a599, &["m_AspectMode", "m_AspectRatio"]),
    (Kind::Button, 1392445389, 0x4e29b1a8efbd4b44bb3f3716e73f07ff, &["m_OnClick", "m_Interactable"]),
    (Kind::CanvasScaler, 1980459831, 0x0cd44c1031e13a943bb63640046fad76, &["m_UiScaleMode"]),
    (Kind::ContentSizeFitter, 1741964061, 0x3245ec927659c4140ac4f8d17403cc18, &["m_HorizontalFit", "m_VerticalFit"]),
    (Kind::Dropdown, 853051423, 0x0d0b652f32a2cc243917e4028fa0f046, &["m_CaptionText", "m_Options"]),
    (Kind::Grid, -2095666955, 0x8a8695521f0d02e499659fee002a26c2, &["m_CellSize", "m_StartCorner"]),
    (Kind::Image, -765806418, 0xfe87c0e1cc204ed48ad3b37840f39efc, &["m_Sprite", "m_FillMethod"]),
    (Kind::InputField, 575553740, 0xd199490a83bb2b844b9695cbf13b01ef, &["m_TextComponent", "m_CharacterLimit"]),
    (Kind::LayoutElement, 1679637790, 0x306cc8c2b49d7114eaa3623786fc2126, &["m_IgnoreLayout", "m_PreferredWidth"]),
    (Kind::Mask, -1200242548, 0x31a19414c41e5ae4aae2af33fee712f6, &["m_ShowMaskGraphic"]),
    (Kind::Outline, -900027084, 0xe19747de3f5aca642ab2be37e372fb86, &[]),
    (Kind::RawImage, -98529514, 0x1344c3c82d62a2a41a3576d8abb8e3ea, &["m_Texture", "m_UVRect"]),
    (Kind::RectMask, -146154839, 0x3312d7739989d2b4e91e6319e9a96d76, &[]),
    (Kind::Row, -405508275, 0x30649d3a9faa99c48a7b1166b86bf2a0, &[]),
    (Kind::Column, 1297475563, 0x59f8146938fff824cb5fd77236b75775, &[]),
    (Kind::Scrollbar, -2061169968, 0x2a4db7a114972834c8e4117be1d82ba3, &["m_HandleRect", "m_NumberOfSteps"]),
    (Kind::ScrollRect, 1367256648, 0x1aa08ab6e0800fa44ae55d278d1423e3, &["m_Content", "m_MovementType"]),
    (Kind::Shadow, 1573420865, 0xcfabb0440166ab443bba8876756fdfa9, &[]),
    (Kind::Slider, -113659843, 0x67db9e8f0e2ae9c40bc1e2b64352a6b4, &["m_FillRect", "m_WholeNumbers"]),
    (Kind::Text, 708705254, 0x5f7201a12d95ffc409449d95f23cf332, &["m_FontData", "m_Text"]),
    (Kind::TextMeshPro, 0, 0xf4688fdb7df04437aeb418b961361dc5, &["m_fontAsset", "m_text"]),
    (Kind::Toggle, 2109663825, 0x9085046f02f69544eb97fd06b6048fe2, &["m_IsOn", "graphic"]),
    // This must come after the classes that are derived from it.
    (Kind::Selectable, -234403039, 0x7a98125502f715b4b83cfb77b434e436, &["m_Interactable", "m_TargetGraphic"]),
    // GraphicRaycaster, ToggleGroup and TextMeshPro's sub-meshes.
    (Kind::Redundant, 1301386320, 0xdc42784cf147c0c48a680349fa168899, &["m_IgnoreReversedGraphics"]),
    (Kind::Redundant, -1184210157, 0x2fafe2cfe61f6974895a912c3755e8f1, &["m_AllowSwitchOff"]),
    (Kind::Redundant, 0, 0x058cba836c1846c3aa1c5fd2e28aea77, &["m_isDefaultMaterial"]),
];

impl Kind {
    pub(super) fn of(Object { class, fields, .. }: &Object) -> Self {
        match *class {
            class::ANIMATION => Self::Animation,
            class::ANIMATOR => Self::Animator,
            class::CAMERA => Self::Camera,
            class::CANVAS => Self::Canvas,
            class::CANVAS_GROUP => Self::CanvasGroup,
            class::BEHAVIOUR => {
                let has_all = |keys: &[&str]| !keys.is_empty() && keys.iter().all(|key| !fields[key].is_null());
                let derived = || SCRIPTS.iter().find(|(.., keys)| has_all(keys)).map(|(kind, ..)| *kind);
                fields["m_Script"].reference().and_then(Self::of_script).or_else(derived).unwrap_or(Self::Unknown)
            }
            _ => Self::Unknown,
        }
    }

    pub fn of_script(Reference { id, guid }: Reference) -> Option<Self> {
        let guid = guid?.0;
        let is_old = OLD_LIBRARIES.contains(&guid);
        SCRIPTS.iter().find(|(_, old, new, _)| if is_old { *old == id } else { *new == guid }).map(|(kind, ..)| *kind)
    }
}
