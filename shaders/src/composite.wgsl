// Lays the UI's layer over a target whose own blending would not give what a browser's does.

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = vec2i(position.xy - under.origin);
    let over = load_layer(texel);
    if over.a == 0.0 {
        discard;
    }
    let color = blended(over, texel);
    return vec4(select(color.rgb, linear_from_srgb(color.rgb) * under.white, under.white > 0.0), color.a);
}
