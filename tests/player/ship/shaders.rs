//! Every shader, through naga's back end for each graphics API.

use hudlight_shaders::*;
use naga::back::{glsl, hlsl, msl, pipeline_constants, spv};
use naga::valid::{Capabilities, ValidationFlags, Validator};

#[test]
fn every_entry_point_translates_to_metal_hlsl_spirv_and_glsl_es_3() {
    let custom = format!("fn paint(in: Fragment) -> vec4f {{ return sprite(in.uv) * in.time; }}\n{CUSTOM_UI}");
    for source in [UI, SPECIALIZED_UI, STYLED_UI, &custom, BLUR, SURFACE, LAYER, COMPOSITE, ISLAND, WORLD, POST] {
        let whole = naga::front::wgsl::parse_str(source).unwrap();
        let validate = |module: &_| {
            Validator::new(ValidationFlags::all(), Capabilities::SHADER_FLOAT16_IN_FLOAT32).validate(module).unwrap()
        };
        let whole_info = validate(&whole);
        assert!(whole.entry_points.len() >= 2);
        for naga::EntryPoint { name, stage, .. } in &whole.entry_points {
            let (module, info) =
                pipeline_constants::process_overrides(&whole, &whole_info, Some((*stage, name)), &Default::default())
                    .unwrap();

            let options = msl::Options { lang_version: (2, 0), ..Default::default() };
            let (_, metal) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
            assert!(metal.entry_point_names.iter().all(Result::is_ok), "{name}");

            let (options, pipeline) = (hlsl::Options::default(), hlsl::PipelineOptions::default());
            let direct3d =
                hlsl::Writer::new(&mut String::new(), &options, &pipeline).write(&module, &info, None).unwrap();
            assert!(direct3d.entry_point_names.iter().all(Result::is_ok), "{name}");

            assert_eq!(spv::write_vec(&module, &info, &Default::default(), None).unwrap()[0], 0x0723_0203);

            let options = glsl::Options { version: glsl::Version::new_gles(300), ..Default::default() };
            let pipeline = glsl::PipelineOptions { shader_stage: *stage, entry_point: name.clone(), multiview: None };
            let mut text = String::new();
            glsl::Writer::new(&mut text, &module, &info, &options, &pipeline, Default::default())
                .unwrap()
                .write()
                .unwrap();
            assert!(text.starts_with("#version 300 es"), "{name}");
        }
    }
}
