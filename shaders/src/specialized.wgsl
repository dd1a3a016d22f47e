// A pipeline for each of the three commonest kinds of quad. Each takes only quads that are upright, unscaled, moved by
// whole pixels and not clipped, and gives the pixels that `ui.wgsl` would, with about a third of its varyings.

struct BoxVaryings {
    @builtin(position) position: vec4f,
    // From the box's centre.
    @location(0) point: vec2f,
    @location(1) @interpolate(flat, either) color: vec4f,
    // xy: the centre of a corner's circle. z: how far from that the coverage ends.
    @location(2) @interpolate(flat, either) corner: vec3f,
}

@vertex
fn box_vertex(@builtin(vertex_index) index: u32, quad: Quad) -> BoxVaryings {
    let placement = load_placement(quad.indices.x);
    let frame = placement.frame;
    let half_size = (frame.zw - frame.xy) / 2.0;
    // A radius of half a pixel leaves the corner pixels whole, so a square corner needs no case of its own.
    let radius = max(min(quad.geometry.y, min(half_size.x, half_size.y)), 0.5);
    return BoxVaryings(
        clip_position(select(frame.xy, frame.zw, far_sides(index)) + placement.translation, true),
        select(-half_size, half_size, far_sides(index)),
        premultiplied_color(quad),
        vec3(half_size - radius, radius + 0.5),
    );
}

@fragment
fn box_fragment(in: BoxVaryings) -> @location(0) vec4f {
    return in.color * saturate(in.corner.z - length(max(abs(in.point) - in.corner.xy, vec2(0.0))));
}

struct SpriteVaryings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) color: vec4f,
    @location(2) @interpolate(flat, either) uv_bounds: vec4f,
    @location(3) @interpolate(flat, either) page: u32,
}

@vertex
fn sprite_vertex(@builtin(vertex_index) index: u32, quad: Quad) -> SpriteVaryings {
    let placement = load_placement(quad.indices.x);
    let mapped = placement.frame + quad.geometry;
    let point = select(max(mapped.xy, placement.frame.xy), min(mapped.zw, placement.frame.zw), far_sides(index));
    let texels = vec4f(quad.texels);
    return SpriteVaryings(
        clip_position(point + placement.translation, true),
        texel_at(point, mapped, texels) / view.atlas_sizes.zw,
        premultiplied_color(quad),
        (texels + TO_TEXEL_CENTRES) / view.atlas_sizes.zwzw,
        quad.indices.y >> 16u,
    );
}

@fragment
fn sprite_fragment(in: SpriteVaryings) -> @location(0) vec4f {
    return in.color * textureSampleLevel(colors, bilinear, min(max(in.uv, in.uv_bounds.xy), in.uv_bounds.zw), in.page, 0.0);
}

// A glyph's quad ends at its outer texel centres, so its texture coordinates need no bounds.
struct GlyphVaryings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) color: vec4f,
    @location(2) @interpolate(flat, either) page: u32,
}

// Glyphs are drawn straight from the list, so this drops the boxes, sprites and slack that lie between them.
@vertex
fn glyph_vertex(@builtin(vertex_index) index: u32, quad: Quad) -> GlyphVaryings {
    let shape = quad.indices.y & 0xffu;
    let placement = load_placement(quad.indices.x);
    let mapped = glyph_edges(quad, placement);
    var covered = mapped;
    var nudge = vec2(0.0);
    if shape >= SHAPE_ALIGNED_GLYPH {
        covered += WITHOUT_CLEAR_ROWS;
        nudge = glyph_nudge(mapped.xy + placement.translation, shape);
    }
    let point = select(covered.xy, covered.zw, far_sides(index));
    return GlyphVaryings(
        clip_position(point + placement.translation + nudge, shape >= SHAPE_GLYPH),
        texel_at(point, mapped, vec4f(quad.texels) + TO_TEXEL_CENTRES) / view.atlas_sizes.xy,
        premultiplied_color(quad),
        quad.indices.y >> 16u,
    );
}

@fragment
fn glyph_fragment(in: GlyphVaryings) -> @location(0) vec4f {
    return in.color * textureSampleLevel(masks, bilinear, in.uv, in.page, 0.0).r;
}
