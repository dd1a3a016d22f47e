//! Every shader, through Microsoft's own compilers. wgpu uses DXC if the game ships that, and otherwise Windows's FXC.

#![allow(unsafe_code, reason = "the compilers are C libraries")]

use std::ffi::CString;

use naga::back::hlsl::ShaderModel;
use windows::Win32::Graphics::Direct3D::Dxc::{
    CLSID_DxcCompiler, DXC_CP_UTF8, DxcBuffer, DxcCreateInstanceProc, IDxcCompiler3, IDxcResult,
};
use windows::Win32::Graphics::Direct3D::Fxc::{D3DCOMPILE_ENABLE_STRICTNESS, D3DCompile};
use windows::Win32::System::LibraryLoader::{GetProcAddress, LoadLibraryA};
use windows::core::{HSTRING, Interface, PCSTR, PCWSTR, s};

use super::shaders::{for_each_entry_point, to_hlsl};

fn profile(stage: naga::ShaderStage, model: ShaderModel) -> String {
    format!("{}_{}", if stage == naga::ShaderStage::Vertex { "vs" } else { "ps" }, model.to_str())
}

#[test]
fn fxc_compiles_every_entry_point() {
    for_each_entry_point(|module, info, entry_point| {
        let (text, function) = to_hlsl(module, info, ShaderModel::V5_1);
        let names = [function, profile(entry_point.stage, ShaderModel::V5_1)].map(|name| CString::new(name).unwrap());
        let [function, profile] = names.each_ref().map(|name| PCSTR(name.as_ptr().cast()));
        let (mut code, mut errors) = (None, None);
        // SAFETY: every pointer outlives the call, and the errors are a string that ends in a zero.
        unsafe {
            let (source, flags) = (text.as_ptr().cast(), D3DCOMPILE_ENABLE_STRICTNESS);
            let outcome = D3DCompile(
                source,
                text.len(),
                None,
                None,
                None,
                function,
                profile,
                flags,
                0,
                &mut code,
                Some(&mut errors),
            );
            let errors = errors.map(|errors| PCSTR(errors.GetBufferPointer().cast()).to_string());
            assert!(outcome.is_ok() && code.is_some(), "{}: {errors:?}", entry_point.name);
        }
    });
}

#[test]
#[ignore = "needs dxcompiler.dll, which .ci/windows installs"]
fn dxc_compiles_every_entry_point() {
    // SAFETY: the function has this type in DXC's header, and gives a new reference to the interface that it is asked for.
    let compiler = unsafe {
        let address = GetProcAddress(LoadLibraryA(s!("dxcompiler.dll")).unwrap(), s!("DxcCreateInstance"));
        let create =
            std::mem::transmute::<windows::Win32::Foundation::FARPROC, DxcCreateInstanceProc>(address).unwrap();
        let mut compiler = std::ptr::null_mut();
        create(&CLSID_DxcCompiler, &IDxcCompiler3::IID, &mut compiler).unwrap();
        IDxcCompiler3::from_raw(compiler)
    };
    for_each_entry_point(|module, info, entry_point| {
        let (text, function) = to_hlsl(module, info, ShaderModel::V6_0);
        let profile = profile(entry_point.stage, ShaderModel::V6_0);
        let arguments = ["-E", &function, "-T", &profile, "-HV", "2018"].map(HSTRING::from);
        let arguments = arguments.each_ref().map(|argument| PCWSTR(argument.as_ptr()));
        let source = DxcBuffer { Ptr: text.as_ptr().cast(), Size: text.len(), Encoding: DXC_CP_UTF8.0 };
        // SAFETY: the source and the arguments outlive the call, and the errors are a string that ends in a zero.
        unsafe {
            let result: IDxcResult = compiler.Compile(&source, Some(&arguments), None).unwrap();
            if result.GetStatus().unwrap().is_err() {
                let errors = result.GetErrorBuffer().unwrap();
                panic!("{}: {:?}", entry_point.name, PCSTR(errors.GetBufferPointer().cast()).to_string());
            }
        }
    });
}
