//! The UI pass, on a host's own targets and textures.

use hudlight_render::wgpu::util::DeviceExt;
use hudlight_render::wgpu::{self, TextureFormat, TextureUsages, naga};
use hudlight_render::{Alpha, Gpu, Offscreen, RenderError, Renderer};

use crate::support::*;

fn linear(encoded: u8) -> f64 {
    let value = f64::from(encoded) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// The bytes of a target that held `under`, in sRGB, before the UI.
fn draw(gpu: &Gpu, renderer: &mut Renderer, target: &Offscreen, under: [u8; 3], ui: &mut Ui) -> Vec<u8> {
    let is_encoded = matches!(target.view().texture().format(), TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm);
    let [r, g, b] = under.map(|channel| if is_encoded { f64::from(channel) / 255.0 } else { linear(channel) });
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    target.clear(&mut encoder, wgpu::Color { r, g, b, a: 1.0 });
    renderer.render(&mut encoder, target.view(), ui.exact_draw_list()).unwrap();
    target.read(encoder).unwrap()
}

fn draw_fresh(gpu: &Gpu, size: [u32; 2], format: TextureFormat, under: [u8; 3], ui: &mut Ui) -> Vec<u8> {
    let target = Offscreen::with_format(gpu, size, format).unwrap();
    draw(gpu, &mut Renderer::new(&gpu.device, &gpu.queue, format), &target, under, ui)
}

fn texture(gpu: &Gpu, format: TextureFormat, usage: TextureUsages, texel: [u8; 4]) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d::default(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    };
    gpu.device
        .create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &texel)
        .create_view(&Default::default())
}

#[test]
fn blending_is_a_browsers_on_every_kind_of_target() {
    let mut ui = sized(3.0, 1.0);
    put(&mut ui, "", block([0.0, 0.0, 1.01, 1.0]).opacity(0.05));
    put(&mut ui, "", block([1.0, 0.0, 1.01, 1.0]).bg(Color::hex(0x3a7bd5)));
    let expected = [20, 19, 20, 255, 0x3a, 0x7b, 0xd5, 255, 8, 7, 8, 255];
    let gpu = hudlight_harness::gpu();
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        let bytes = draw_fresh(&gpu, [3, 1], format, [8, 7, 8], &mut ui);
        assert_near(bytes[..4].try_into().unwrap(), [20, 19, 20, 255], 1.0);
        assert_eq!(bytes[4..], expected[4..], "{format:?}");
    }

    let halves = draw_fresh(&gpu, [3, 1], TextureFormat::Rgba16Float, [8, 7, 8], &mut ui);
    for (half, expected) in halves.as_chunks::<2>().0.iter().map(|half| u16::from_le_bytes(*half)).zip(expected) {
        let value = (1.0 + f64::from(half & 1023) / 1024.0) * 2_f64.powi(i32::from(half >> 10) - 15);
        assert!((linear(expected - 1)..=linear(expected.saturating_add(1))).contains(&value), "{value} for {expected}");
    }
}

#[test]
fn a_target_that_cannot_be_blended_rightly_is_refused() {
    let mut ui = sized(1.0, 1.0);
    put(&mut ui, "", block([0.0, 0.0, 1.0, 1.0]));
    let (gpu, format) = (hudlight_harness::gpu(), TextureFormat::Rgba8UnormSrgb);
    let target = texture(&gpu, format, TextureUsages::RENDER_ATTACHMENT, CLEAR);
    let mut encoder = gpu.device.create_command_encoder(&Default::default());
    let refusal = Renderer::new(&gpu.device, &gpu.queue, format).render(&mut encoder, &target, ui.draw_list());
    assert_says(&refusal.unwrap_err().to_string(), &["COPY_SRC"]);
}

#[test]
fn a_target_smaller_than_the_view_gets_its_corner() {
    let mut ui = Harness::open(path("conformance/scenes/mixed-01.json"));
    ui.background = Some(Color::BLACK);
    let corner = image::imageops::crop_imm(&ui.picture(), 0, 0, 640, 360).to_image();
    let bytes = draw_fresh(&hudlight_harness::gpu(), [640, 360], Offscreen::FORMAT, [0; 3], &mut ui);
    assert_alike(&corner, &RgbaImage::from_raw(640, 360, bytes).unwrap(), "a small target");
}

#[test]
fn a_new_device_draws_the_same_with_nothing_registered_again() {
    let mut ui = Harness::open(path("conformance/scenes/mixed-02.json")).with_view(View::new(640.0, 400.0));
    ui.set_texture("wide", [2000, 1], [GREEN; 2000].concat()).unwrap();
    put(&mut ui, "", stretched("wide", [0.0, 0.0, 2000.0, 20.0]).z(1000.0));
    let _turn = hudlight_harness::gpu();
    let [first, second] = [(); 2].map(|()| {
        let gpu = Gpu::headless().unwrap();
        let bytes = draw_fresh(&gpu, [640, 400], Offscreen::FORMAT, [0; 3], &mut ui);
        gpu.device.destroy();
        bytes
    });
    assert!(first == second && first[..4] == GREEN);
}

#[test]
fn an_id_with_no_image_shows_a_hosts_texture_live() {
    let mut ui = sized(2.0, 2.0);
    put(&mut ui, "", stretched("map", [0.0, 0.0, 1.0, 1.0]).tint([1.0, 0.5, 1.0]));
    let gpu = hudlight_harness::gpu();
    let (mut renderer, target) =
        (Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT), Offscreen::new(&gpu, [2, 2]).unwrap());
    let first_pixel =
        |renderer: &mut Renderer, ui: &mut Ui| *draw(&gpu, renderer, &target, [0; 3], ui).first_chunk::<4>().unwrap();

    for (format, alpha, expected) in [
        (TextureFormat::Rgba8Unorm, Alpha::Premultiplied, [100, 40, 60, 255]),
        (TextureFormat::Rgba8UnormSrgb, Alpha::Straight, [50, 20, 30, 255]),
    ] {
        let view = texture(&gpu, format, TextureUsages::TEXTURE_BINDING, [100, 80, 60, 128]);
        let handle = renderer.register_texture(&view, alpha).unwrap();
        ui.set_host_texture("map", handle).unwrap();
        assert_near(first_pixel(&mut renderer, &mut ui), expected, 1.0);
        gpu.queue.write_texture(view.texture().as_image_copy(), &BLUE, Default::default(), Default::default());
        assert_eq!(first_pixel(&mut renderer, &mut ui), BLUE);
        renderer.unregister_texture(handle);
        assert_eq!(first_pixel(&mut renderer, &mut ui), [0, 0, 0, 255]);
    }
    let unsampled = texture(&gpu, TextureFormat::Rgba8Unorm, TextureUsages::COPY_SRC, RED);
    assert!(matches!(renderer.register_texture(&unsampled, Alpha::Straight), Err(RenderError::UnusableTexture)));
}

#[test]
fn the_device_has_only_a_phones_limits() {
    let limits = hudlight_harness::gpu().device.limits();
    assert_eq!((limits.max_storage_buffers_per_shader_stage, limits.max_uniform_buffer_binding_size), (0, 16 << 10));
}

#[test]
fn shaders_are_valid_with_no_optional_capabilities() {
    use hudlight_shaders::{BLUR, COMPOSITE, ISLAND, LAYER, POST, SPECIALIZED_UI, STYLED_UI, SURFACE, UI, WORLD};
    for wgsl in [UI, SPECIALIZED_UI, STYLED_UI, LAYER, COMPOSITE, BLUR, SURFACE, ISLAND, WORLD, POST] {
        let module =
            naga::front::wgsl::parse_str(wgsl).unwrap_or_else(|error| panic!("{}", error.emit_to_string(wgsl)));
        let mut validator =
            naga::valid::Validator::new(naga::valid::ValidationFlags::all(), naga::valid::Capabilities::empty());
        validator.validate(&module).unwrap_or_else(|error| panic!("{}", error.emit_to_string(wgsl)));
    }
}
