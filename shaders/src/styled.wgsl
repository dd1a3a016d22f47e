// The UI pass with effects and clips. It is a pipeline of its own, so that a list with none pays nothing for them.

const MAPPING_TILE = 1u;
const MAPPING_LINEAR = 2u;
const MAPPING_RADIAL = 3u;
const MAPPING_VIEW = 4u;
const SHADED = 0x80000000u;
const TURN = 6.2831853;
// The hierarchy is no deeper.
const MAX_CLIPS = 128;

struct Effect {
    radii: vec4f,
    edges: vec4f,
    // The mapping, its vector, and whether to sample the nearest texel.
    mapping: vec4f,
    // The band, then the wedge's start and sweep.
    cut: vec3f,
    // From -1 to 1 across the outline.
    wedge_origin: vec2f,
}

@group(2) @binding(0) var effects: texture_2d<u32>;
@group(2) @binding(1) var clips: texture_2d<u32>;

struct StyledVaryings {
    // `Varyings`, which WGSL does not let an output nest.
    @builtin(position) position: vec4f,
    // Its texture coordinates are from the corner of the bitmap.
    @location(0) point: vec4f,
    @location(1) @interpolate(flat, either) color: vec4f,
    @location(2) @interpolate(flat, either) outline: vec4f,
    @location(3) @interpolate(flat, either) uv_bounds: vec4f,
    @location(4) @interpolate(flat, either) paint: vec4f,
    // In the view. A layer's target has it somewhere else.
    @location(5) pixel: vec2f,
    // What the bounds of all its clips have in common.
    @location(6) @interpolate(flat, either) scissor: vec4f,
    // Its effect; its first clip; how far in from the scissor's corners a clip may cut; and if shaded, its placement.
    @location(7) @interpolate(flat, either) links: vec4f,
    @location(8) @interpolate(flat, either) texture_size: vec2f,
}

fn load_effect(index: u32) -> Effect {
    let first = record_texel(index, 4u, textureDimensions(effects).y);
    let mapping = textureLoad(effects, first + vec2u(2u, 0u), 0);
    let cut = textureLoad(effects, first + vec2u(3u, 0u), 0);
    return Effect(
        bitcast<vec4f>(textureLoad(effects, first, 0)),
        bitcast<vec4f>(textureLoad(effects, first + vec2u(1u, 0u), 0)),
        vec4(f32(mapping.x), bitcast<vec2f>(mapping.yz), f32(mapping.w)),
        bitcast<vec3f>(cut.xyz),
        unpack2x16snorm(cut.w),
    );
}

// The next clip outward, the element's own clip's effect, and its material.
fn load_clip(placement: u32) -> vec3u {
    return textureLoad(clips, record_texel(placement, 1u, textureDimensions(clips).y), 0).xyz;
}

fn snapped(placement: Placement, edges: vec4f) -> vec4f {
    return floor(placement.origin.xyxy + edges + 0.5);
}

fn inverted(axes: mat2x2f) -> mat2x2f {
    let area = axes[0].x * axes[1].y - axes[0].y * axes[1].x;
    return mat2x2f(axes[1].y, -axes[0].y, -axes[1].x, axes[0].x) * (1.0 / select(area, 1e-9, area == 0.0));
}

fn transformed_bounds(axes: mat2x2f, edges: vec4f) -> vec4f {
    let reach = mat2x2f(abs(axes[0]), abs(axes[1])) * ((edges.zw - edges.xy) / 2.0);
    return (axes * ((edges.xy + edges.zw) / 2.0)).xyxy + vec4(-reach, reach);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, given: Quad) -> StyledVaryings {
    var quad = given;
    quad.indices.x &= ~SHADED;
    var placement = load_placement(quad.indices.x);
    let shape = quad.indices.y & 0xffu;
    let source = (quad.indices.y >> 8u) & 0xffu;
    if shape == SHAPE_RECT || shape == SHAPE_MARK {
        placement.frame = snapped(placement, quad.geometry);
        quad.geometry = vec4(0.0);
        quad.indices.y = quad.indices.y - shape + select(SHAPE_SPRITE, SHAPE_BOX, source == 0u);
    }

    let own = load_clip(quad.indices.x);
    let first_clip = select(own.x, quad.indices.x, shape >= SHAPE_MARK && own.y != 0u);
    var scissor = vec4(-1e6, -1e6, 1e6, 1e6);
    var corner_reach = 0.0;
    var next = first_clip;
    for (var depth = 0; depth < MAX_CLIPS && next != 0u; depth++) {
        let link = load_clip(next);
        let clip = load_placement(next);
        let effect = load_effect(link.y);
        let bounds = transformed_bounds(clip.axes, snapped(clip, effect.edges)) + clip.translation.xyxy;
        scissor = vec4(max(scissor.xy, bounds.xy), min(scissor.zw, bounds.zw));
        let radius = max(max(effect.radii.x, effect.radii.y), max(effect.radii.z, effect.radii.w));
        let is_upright = clip.axes[0].y == 0.0 && clip.axes[1].x == 0.0;
        corner_reach = max(corner_reach, select(1e6, radius * max(abs(clip.axes[0].x), abs(clip.axes[1].y)), is_upright));
        next = link.x;
    }
    if has_paths && (shape == SHAPE_SEGMENT || shape == SHAPE_TRIANGLE) {
        let own = path_corner(index, quad, placement);
        let links = vec4(select(AS_TRIANGLE, AS_SEGMENT, shape == SHAPE_SEGMENT), f32(first_clip), corner_reach, 0.0);
        let pixel = (own.position.xy * vec2(0.5, -0.5) + 0.5) * view.size.xy;
        return StyledVaryings(own.position, own.point, own.color, own.outline, own.uv_bounds, own.paint, pixel, scissor, links, vec2(1.0));
    }
    // What is scrolled out of sight shrinks to nothing here, and costs no pixels.
    let room = vec4(scissor.xy - 1.0, max(scissor.xy, scissor.zw) + 1.0) - placement.translation.xyxy;
    let limits = select(transformed_bounds(inverted(placement.axes), room), EVERYWHERE, first_clip == 0u);

    // Texture coordinates are interpolated from the bitmap's own corner, so that their rounding, which decides the side
    // of a tile's seam that a pixel falls on, is the same wherever in the atlas the bitmap is.
    let corner = vec2f(quad.texels.xy) / source_size(source);
    quad.texels -= quad.texels.xyxy;
    let base = place_corner(index, quad, placement, limits);
    let pixel = (base.position.xy * vec2(0.5, -0.5) + 0.5) * view.size.xy;
    let shaded = select(0u, quad.indices.x, given.indices.x >= SHADED);
    let links = vec4(select(quad.baseline, 0.0, shape >= SHAPE_GLYPH), f32(first_clip), corner_reach, f32(shaded));
    return StyledVaryings(
        base.position, base.point, base.color, base.outline, base.uv_bounds + corner.xyxy, base.paint,
        pixel, scissor, links, source_size(source),
    );
}

// As `box_coverage`, with a radius for each corner. One may reach past the middle.
fn corners_coverage(point: vec2f, half_size: vec2f, radii: vec4f, density: vec2f) -> f32 {
    let x = max(radii - half_size.x + point.x * vec4(-1.0, 1.0, 1.0, -1.0), vec4(1e-6));
    let y = max(radii - half_size.y + point.y * vec4(-1.0, -1.0, 1.0, 1.0), vec4(1e-6));
    let reach = sqrt(x * x + y * y);
    let outside = (reach - radii) * reach / sqrt(x * x / (density.x * density.x) + y * y / (density.y * density.y));
    let each = select(vec4(1.0), saturate(0.5 - outside), min(min(x, y), radii) > vec4(1e-6));
    return min(box_coverage(point, half_size, 0.0, density), min(min(each.x, each.y), min(each.z, each.w)));
}

// How much of a pixel lies in the wedge from `start` through `sweep`.
fn wedge_coverage(pixels: vec2f, start: f32, sweep: f32) -> f32 {
    let angles = vec2(start, start + sweep) * TURN;
    let sides = saturate((pixels.x * cos(angles) + pixels.y * sin(angles)) * vec2(1.0, -1.0) + 0.5);
    let coverage = select(sides.x + sides.y - 1.0, sides.x + sides.y, sweep > 0.5);
    let ahead = dot(pixels, vec2(sin((start + sweep / 2.0) * TURN), -cos((start + sweep / 2.0) * TURN)));
    return select(saturate(coverage) * select(saturate(ahead + 0.5), 1.0, sweep > 0.25), 1.0, sweep >= 1.0);
}

fn mapped_uv(in: StyledVaryings, mapping: vec4f) -> vec2f {
    let half_texel = 0.5 / in.texture_size;
    let first = in.uv_bounds.xy - half_texel;
    let extent = in.uv_bounds.zw + half_texel - first;
    var uv = first + in.point.zw;
    let kind = u32(mapping.x);
    if kind == MAPPING_TILE {
        // The nudge keeps a seam that falls on a pixel's centre to one side.
        uv = first + fract(clamp((in.point.zw + half_texel / 512.0) / extent, vec2(0.0), vec2(0.99999)) * mapping.yz) * extent;
    } else if kind == MAPPING_VIEW {
        uv = in.pixel / in.texture_size;
    } else if kind >= MAPPING_LINEAR {
        let along = dot(in.point.xy, mapping.yz) / (2.0 * dot(in.outline.xy, abs(mapping.yz))) + 0.5;
        let outward = length(in.point.xy / in.outline.xy) * 0.70710678;
        uv = first + vec2(select(along, outward, kind == MAPPING_RADIAL), 0.5) * extent;
    }
    return select(uv, (floor(uv * in.texture_size + 1.0 / 512.0) + 0.5) / in.texture_size, mapping.w != 0.0);
}

fn clip_coverage(in: StyledVaryings) -> f32 {
    let inward = min(in.pixel - in.scissor.xy, in.scissor.zw - in.pixel);
    // Interpolation is not exact, and must not fade an edge that lies between pixels.
    let sides = saturate(inward * 1.02 + 0.5);
    var coverage = sides.x * sides.y;
    var next = select(0u, u32(in.links.y), coverage > 0.0 && max(inward.x, inward.y) < in.links.z);
    for (var depth = 0; depth < MAX_CLIPS && next != 0u; depth++) {
        let link = load_clip(next);
        let clip = load_placement(next);
        let effect = load_effect(link.y);
        let edges = snapped(clip, effect.edges);
        let from_view = inverted(clip.axes);
        let point = from_view * (in.pixel - clip.translation) - (edges.xy + edges.zw) / 2.0;
        let density = inverseSqrt(from_view[0] * from_view[0] + from_view[1] * from_view[1]);
        coverage = min(coverage, corners_coverage(point, (edges.zw - edges.xy) / 2.0, effect.radii, density));
        next = link.x;
    }
    return coverage;
}

struct Restyled {
    // With an effect, it has no outline left to fade it.
    base: Varyings,
    coverage: f32,
}

fn restyle(in: StyledVaryings) -> Restyled {
    let uv = in.uv_bounds.xy - 0.5 / in.texture_size + in.point.zw;
    var base = Varyings(in.position, vec4(in.point.xy, uv), in.color, in.outline, in.uv_bounds, in.paint);
    var coverage = clip_coverage(in);
    if has_paths && in.links.x < 0.0 {
        coverage *= select(saturate(in.point.x), segment_coverage(base), in.links.x == AS_SEGMENT);
        base.point = vec4(0.0);
        base.outline = vec4(1e6, 1e6, 1.0, 1.0);
        base.paint = vec4(0.0);
    } else if in.links.x > 0.0 {
        let effect = load_effect(u32(in.links.x));
        let point = in.point.xy;
        let half_size = in.outline.xy;
        let density = in.outline.zw;
        if in.paint.y > 0.0 {
            // A shadow takes the radius of the nearest corner.
            let pair = select(effect.radii.xy, effect.radii.wz, point.y > 0.0);
            base.paint.x = min(select(pair.x, pair.y, point.x > 0.0), min(half_size.x, half_size.y));
        } else {
            var inside = corners_coverage(point, half_size, effect.radii, density);
            let band = effect.cut.x;
            if band > 0.0 && band < min(half_size.x, half_size.y) {
                inside -= corners_coverage(point, half_size - band, max(effect.radii - band, vec4(0.0)), density);
            }
            let kept = (effect.edges * 2.0 - 1.0) * half_size.xyxy;
            inside *= box_coverage(point - (kept.xy + kept.zw) / 2.0, (kept.zw - kept.xy) / 2.0, 0.0, density);
            coverage *= inside * wedge_coverage((point - effect.wedge_origin * half_size) * density, effect.cut.y, effect.cut.z);
            base.point = vec4(0.0, 0.0, mapped_uv(in, effect.mapping));
            base.outline = vec4(1e6, 1e6, density);
        }
    }
    return Restyled(base, coverage);
}
