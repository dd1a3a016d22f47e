//! Every shader, through naga's back end for each graphics API.

use hudlight_shaders::*;
use naga::back::{glsl, hlsl, msl, pipeline_constants, spv};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{EntryPoint, Module, TypeInner};

/// Calls `check` for each entry point of each shader, with a module that has only that one.
pub fn for_each_entry_point(mut check: impl FnMut(&Module, &ModuleInfo, &EntryPoint)) {
    let custom = format!("fn paint(in: Fragment) -> vec4f {{ return sprite(in.uv) * in.time; }}\n{CUSTOM_UI}");
    for source in [UI, SPECIALIZED_UI, STYLED_UI, &custom, BLUR, SURFACE, LAYER, COMPOSITE, ISLAND, WORLD, POST] {
        let whole = naga::front::wgsl::parse_str(source).unwrap();
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::SHADER_FLOAT16_IN_FLOAT32);
        let whole_info = validator.validate(&whole).unwrap();
        assert!(whole.entry_points.len() >= 2);
        for entry_point @ EntryPoint { name, stage, .. } in &whole.entry_points {
            let (module, info) =
                pipeline_constants::process_overrides(&whole, &whole_info, Some((*stage, name)), &Default::default())
                    .unwrap();
            check(&module, &info, entry_point);
        }
    }
}

/// The HLSL of a module that has one entry point, and what that is called there.
pub fn to_hlsl(module: &Module, info: &ModuleInfo, shader_model: hlsl::ShaderModel) -> (String, String) {
    let (options, mut text) = (hlsl::Options { shader_model, ..Default::default() }, String::new());
    let written = hlsl::Writer::new(&mut text, &options, &Default::default()).write(module, info, None).unwrap();
    (text, written.entry_point_names[0].clone().unwrap())
}

#[test]
fn every_entry_point_translates_to_metal_hlsl_spirv_and_glsl_es_3() {
    for_each_entry_point(|module, info, EntryPoint { name, stage, .. }| {
        let options = msl::Options { lang_version: (2, 0), ..Default::default() };
        let (_, metal) = msl::write_string(module, info, &options, &Default::default()).unwrap();
        assert!(metal.entry_point_names.iter().all(Result::is_ok), "{name}");

        let (text, function) = to_hlsl(module, info, hlsl::ShaderModel::V5_1);
        assert!(text.contains(&function), "{name}");

        assert_eq!(spv::write_vec(module, info, &Default::default(), None).unwrap()[0], 0x0723_0203);

        let options = glsl::Options { version: glsl::Version::new_gles(300), ..Default::default() };
        let pipeline = glsl::PipelineOptions { shader_stage: *stage, entry_point: name.clone(), multiview: None };
        let mut text = String::new();
        glsl::Writer::new(&mut text, module, info, &options, &pipeline, Default::default()).unwrap().write().unwrap();
        assert!(text.starts_with("#version 300 es"), "{name}");
    });
}

/// Mali's compiler crashes on one that does (wgpu#10186).
#[test]
fn no_function_takes_a_texture_or_a_sampler() {
    for_each_entry_point(|module, _, _| {
        for (_, function) in module.functions.iter() {
            let mut types = function.arguments.iter().map(|argument| &module.types[argument.ty].inner);
            assert!(
                !types.any(|it| matches!(it, TypeInner::Image { .. } | TypeInner::Sampler { .. })),
                "{:?}",
                function.name
            );
        }
    });
}
