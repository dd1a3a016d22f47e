// The fragment stage of `styled.wgsl` with a user's `paint`. It draws the quads that are not shaded too, so that labels
// between shaded elements cost no draw calls.

var<private> painted: Varyings;
// The `uv` of this pixel, and how much of the texture a whole step in that spans.
var<private> painted_span: vec4f;

// What would be drawn at another `uv` without the shader.
fn sprite(uv: vec2f) -> vec4f {
    var moved = painted;
    moved.point += vec4(0.0, 0.0, (uv - painted_span.xy) * painted_span.zw);
    let color = shade(moved);
    return vec4(color.rgb / max(color.a, 1e-6), color.a);
}

@fragment
fn fragment(in: StyledVaryings) -> @location(0) vec4f {
    var restyled = restyle(in);
    if in.links.w == 0.0 {
        return shade(restyled.base) * restyled.coverage;
    }
    painted = restyled.base;
    if u32(in.paint.z) == SOURCE_MASK_ATLAS || u32(in.paint.z) == SOURCE_MASK_TEXTURE {
        // A letter's shape cuts what the shader gives, as a box's does.
        restyled.base.color = vec4(1.0);
        restyled.coverage *= shade(restyled.base).a;
        painted.paint = vec4(0.0);
    }

    let placement = load_placement(u32(in.links.w));
    let size = max(placement.frame.zw - placement.frame.xy, vec2(1.0));
    let uv = (inverted(placement.axes) * (in.pixel - placement.translation) - placement.frame.xy) / size;
    painted_span = vec4(uv, in.uv_bounds.zw - in.uv_bounds.xy + 1.0 / in.texture_size);
    let params = load_material(load_clip(u32(in.links.w)).z);
    let color = saturate(paint(Fragment(uv, size / params[2].w, sprite(uv), params[0], params[1], params[2].rgb, view.size.z)));
    return vec4(color.rgb, 1.0) * color.a * restyled.coverage;
}

// `params`, `extra`, and the accent with the scale.
fn load_material(index: u32) -> mat3x4f {
    let first = record_texel(index, 4u, textureDimensions(effects).y);
    return mat3x4f(
        bitcast<vec4f>(textureLoad(effects, first, 0)),
        bitcast<vec4f>(textureLoad(effects, first + vec2u(1u, 0u), 0)),
        bitcast<vec4f>(textureLoad(effects, first + vec2u(2u, 0u), 0)),
    );
}
