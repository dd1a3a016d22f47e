// What a user's `paint` is given. Colours are sRGB-encoded, with straight alpha.
struct Fragment {
    // From (0, 0) at the top left of the element's box to (1, 1).
    uv: vec2f,
    // Of that box, in the element's own px.
    size: vec2f,
    // What would be drawn here without the shader.
    color: vec4f,
    // From its `UIShader`.
    params: vec4f,
    extra: vec4f,
    accent: vec3f,
    // In seconds. It starts again each hour.
    time: f32,
}
