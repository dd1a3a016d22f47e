// The UI pass: one instanced pipeline for boxes, shadows, sprites and glyphs. `plain.wgsl` and `styled.wgsl` use it.

// Off, it leaves out blurs, rings and standalone textures. Few frames have any, and a software rasteriser pays for every
// branch in every pixel, as a phone does in registers.
override is_general: bool = true;

const EVERYWHERE = vec4(-1e30, -1e30, 1e30, 1e30);

// In standard deviations. Past this a Gaussian leaves less than half a colour step.
const BLUR_REACH = 3.0;

struct TextureInfo {
    size: vec2f,
    // Sampling gives linear light, to be encoded again.
    is_linear: u32,
    has_straight_alpha: u32,
}

@group(1) @binding(0) var standalone: texture_2d<f32>;
@group(1) @binding(1) var<uniform> standalone_info: TextureInfo;

struct Varyings {
    @builtin(position) position: vec4f,
    // xy: from the centre of the outline, in the element's space. zw: texture coordinates.
    @location(0) point: vec4f,
    @location(1) @interpolate(flat, either) color: vec4f,
    // xy: half the outline's size. zw: pixels per unit, across each pair of edges.
    @location(2) @interpolate(flat, either) outline: vec4f,
    @location(3) @interpolate(flat, either) uv_bounds: vec4f,
    // Corner radius; blur σ, or minus a ring's width; source; and the atlas page or a standalone texture's mip level.
    @location(4) @interpolate(flat, either) paint: vec4f,
}

fn source_size(source: u32) -> vec2f {
    let of_atlas = select(view.atlas_sizes.zw, view.atlas_sizes.xy, source == SOURCE_MASK_ATLAS);
    return select(of_atlas, standalone_info.size, source >= SOURCE_MASK_TEXTURE);
}

// One corner of a side of a hollow box, which covers `outer` but for a hole that is `depth` inside `frame`. The sides are
// mitred like a picture frame's, so that they share whole edges and no pixel is missed or drawn twice.
fn side_corner(index: u32, side: u32, outer: vec4f, frame: vec4f, depth: f32) -> vec2f {
    let centre = (frame.xy + frame.zw) / 2.0;
    let hole = min(max(vec4(min(frame.xy + depth, centre), max(frame.zw - depth, centre)), outer.xyxy), outer.zwzw);
    let edges = select(outer, hole, index >= 2u);
    let clockwise = (side + (index & 1u)) & 3u;
    return select(edges.xy, edges.zw, vec2(clockwise == 1u || clockwise == 2u, clockwise >= 2u));
}

// One corner of a quad, kept within `limits` in the element's space.
fn place_corner(index: u32, quad: Quad, placement: Placement, limits: vec4f) -> Varyings {
    let shape = quad.indices.y & 0xffu;
    let source = (quad.indices.y >> 8u) & 0xffu;

    let axes = placement.axes;
    let area = abs(axes[0].x * axes[1].y - axes[0].y * axes[1].x);
    let density = area / max(vec2(length(axes[1]), length(axes[0])), vec2(1e-9));
    // Only a transform can put an edge between pixels, and so needs room to fade it.
    let is_snapped = all(vec4(axes[0], axes[1]) == vec4(1.0, 0.0, 0.0, 1.0))
        && all(fract(placement.translation) == vec2(0.0));
    let fringe = select(0.5 / max(density, vec2(1e-3)), vec2(0.0), is_snapped);

    var out: Varyings;
    let texels = vec4f(quad.texels);
    var mapped_texels = texels;
    var mapped = placement.frame + quad.geometry;
    var covered = mapped;
    var outline = placement.frame;
    var nudge = vec2(0.0);

    if shape == SHAPE_BOX {
        outline += vec4(0.0, quad.geometry.x, 0.0, quad.geometry.x) + vec4(-1.0, -1.0, 1.0, 1.0) * quad.geometry.w;
        let half_size = (outline.zw - outline.xy) / 2.0;
        let margin = fringe + BLUR_REACH * max(quad.geometry.z, 0.0);
        covered = outline + vec4(-margin, margin);
        mapped = covered;
        out.paint = vec4(min(quad.geometry.y, min(half_size.x, half_size.y)), quad.geometry.z, 0.0, 0.0);
    } else if shape == SHAPE_SPRITE {
        // Edges between the pieces of a 9-slice stay hard and shared, so that no seam shows.
        covered = vec4(
            select(mapped.xy, outline.xy - fringe, mapped.xy <= outline.xy),
            select(mapped.zw, outline.zw + fringe, mapped.zw >= outline.zw),
        );
    } else {
        if shape >= SHAPE_GLYPH {
            mapped = glyph_edges(quad, placement);
            mapped_texels += TO_TEXEL_CENTRES;
            covered = mapped;
        }
        if shape >= SHAPE_ALIGNED_GLYPH {
            nudge = glyph_nudge(axes * mapped.xy + placement.translation, shape);
            covered += WITHOUT_CLEAR_ROWS / max(density.y, 1e-3);
        }
        outline = mapped + 4.0 * vec4(-fringe - 1.0, fringe + 1.0);
    }

    var corner = select(covered.xy, covered.zw, far_sides(index));
    if shape == SHAPE_BOX && source == 0u && quad.texels.z != 0u {
        corner = side_corner(index, quad.texels.z - 1u, covered, placement.frame, texels.w);
    }
    let point = min(max(corner, limits.xy), limits.zw);
    let texture_size = source_size(source);
    out.paint.z = f32(source);
    out.paint.w = f32(quad.indices.y >> 16u);
    if source >= SOURCE_MASK_TEXTURE {
        // As in browsers, the less shrunken axis picks the level.
        let shrinkage = texels_per_unit(mapped, mapped_texels) / max(density, vec2(1e-6));
        out.paint.w = log2(max(min(shrinkage.x, shrinkage.y), 1.0));
    }

    out.position = clip_position(axes * point + placement.translation + nudge, shape != SHAPE_EMPTY);
    out.point = vec4(point - (outline.xy + outline.zw) / 2.0, texel_at(point, mapped, mapped_texels) / texture_size);
    out.color = premultiplied_color(quad);
    out.outline = vec4((outline.zw - outline.xy) / 2.0, density);
    out.uv_bounds = (texels + TO_TEXEL_CENTRES) / texture_size.xyxy;
    return out;
}

// How much of a pixel lies inside a rounded box.
fn box_coverage(point: vec2f, half_size: vec2f, radius: f32, density: vec2f) -> f32 {
    let from_centre = abs(point);
    // Both edges count, so that a box thinner than a pixel fades.
    let sides = saturate((half_size - from_centre) * density + 0.5)
        - saturate((-half_size - from_centre) * density + 0.5);
    let corner = max(from_centre - half_size + radius, vec2(1e-6));
    let reach = length(corner);
    let outside = (reach - radius) * reach / length(corner / density);
    let in_corner = radius > 0.0 && min(corner.x, corner.y) > 1e-6;
    return min(sides.x * sides.y, select(1.0, saturate(0.5 - outside), in_corner));
}

// The normal distribution's integral, less a half, to within 0.0003 (Abramowitz and Stegun, 7.1.27).
fn gaussian_integral(x: vec2f) -> vec2f {
    let a = abs(x) * 0.70710678;
    let base = 1.0 + a * (0.278393 + a * (0.230389 + a * (0.000972 + a * 0.078108)));
    let squared = base * base;
    return sign(x) * (0.5 - 0.5 / (squared * squared));
}

fn blurred_span(x: f32, half_length: f32, sigma: f32) -> f32 {
    let ends = gaussian_integral((x + vec2(half_length, -half_length)) / sigma);
    return ends.x - ends.y;
}

// A blurred rectangle is separable and exact. From it go the slivers that rounding cuts off, in a few strips.
fn blurred_box_coverage(point: vec2f, half_size: vec2f, radius: f32, sigma: f32) -> f32 {
    // Strips run across the nearer of the two edges, where the outline's slope is gentle.
    let inward = half_size - abs(point);
    let is_turned = inward.x > inward.y;
    let p = select(abs(point), abs(point.yx), is_turned);
    let extent = select(half_size, half_size.yx, is_turned);

    var coverage = blurred_span(p.x, extent.x, sigma) * blurred_span(p.y, extent.y, sigma);
    let arc_start = extent.y - radius;
    let low = max(arc_start, p.y - BLUR_REACH * sigma);
    let high = min(extent.y, p.y + BLUR_REACH * sigma);
    let strips = select(0, 5, sigma > 0.0 && low < high);
    let half_strip = (high - low) / 10.0;
    for (var strip = 0; strip < strips; strip++) {
        let y = low + f32(2 * strip + 1) * half_strip;
        let cut = radius - sqrt(max(radius * radius - (y - arc_start) * (y - arc_start), 0.0));
        let across = blurred_span(p.x, extent.x, sigma) - blurred_span(p.x, extent.x - cut, sigma);
        coverage -= across * (blurred_span(p.y - y, half_strip, sigma) + blurred_span(p.y + y, half_strip, sigma));
    }
    return saturate(coverage);
}

fn sample_lone(uv: vec2f, level: f32) -> vec4f {
    let texel = textureSampleLevel(standalone, bilinear, uv, level);
    let encoded = select(texel.rgb, srgb_from_linear(texel.rgb), standalone_info.is_linear != 0u);
    return saturate(vec4(encoded * select(1.0, texel.a, standalone_info.has_straight_alpha != 0u), texel.a));
}

fn shade(in: Varyings) -> vec4f {
    let source = u32(in.paint.z);
    let uv = min(max(in.point.zw, in.uv_bounds.xy), in.uv_bounds.zw);
    if source == SOURCE_MASK_ATLAS {
        return in.color * textureSampleLevel(masks, bilinear, uv, u32(in.paint.w), 0.0).r;
    }
    if is_general && in.paint.y > 0.0 {
        return in.color * blurred_box_coverage(in.point.xy, in.outline.xy, in.paint.x, in.paint.y);
    }

    var color = in.color * box_coverage(in.point.xy, in.outline.xy, in.paint.x, in.outline.zw);
    if source == SOURCE_COLOR_ATLAS {
        color *= textureSampleLevel(colors, bilinear, uv, u32(in.paint.w), 0.0);
    } else if is_general && in.paint.y < 0.0 {
        let hole = in.outline.xy + in.paint.y;
        color -= in.color * box_coverage(in.point.xy, hole, max(in.paint.x + in.paint.y, 0.0), in.outline.zw);
    } else if is_general && source >= SOURCE_MASK_TEXTURE {
        let texel = sample_lone(uv, in.paint.w);
        color *= select(texel, texel.rrrr, source == SOURCE_MASK_TEXTURE);
    }
    return color;
}
