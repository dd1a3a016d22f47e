//! Opens a wgpu device and compiles a shader, as every wgpu program does.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, _) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let source = wgpu::ShaderSource::Wgsl("@fragment fn main() -> @location(0) vec4f { return vec4f(1); }".into());
    _ = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    Ok(())
}
