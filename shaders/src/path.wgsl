// Segments and triangles, for `styled.wgsl`. `Quad::segment` and `Quad::triangle` say what their fields hold.

// Off, it leaves all of this out.
override has_paths: bool = true;

// What a path has in place of an effect's index.
const AS_SEGMENT = -1.0;
const AS_TRIANGLE = -2.0;

const HAS_BEFORE = 1u;
const HAS_AFTER = 2u;
const CAP_ROUND = 0u;
const CAP_SQUARE = 2u;

// A segment's `point` is from its start; its `outline` is the way to its end, half its width and its density; and its `uv_bounds`
// are the ways that its neighbours run. A triangle's `point` is its alpha.
fn path_corner(index: u32, quad: Quad, placement: Placement) -> Varyings {
    var out: Varyings;
    let bits = quad.indices.y >> 16u;
    var point: vec2f;
    if (quad.indices.y & 0xffu) == SHAPE_TRIANGLE {
        let third = bitcast<vec2f>(quad.texels.xz | (quad.texels.yw << vec2(16u)));
        point = select(select(quad.geometry.xy, quad.geometry.zw, index == 1u), third, index >= 2u);
        out.point.x = f32((bits >> min(index, 2u)) & 1u);
    } else {
        let density = sqrt(abs(placement.axes[0].x * placement.axes[1].y - placement.axes[0].y * placement.axes[1].x));
        let way = quad.geometry.zw - quad.geometry.xy;
        let along = select(vec2(1.0, 0.0), normalize(way), dot(way, way) > 0.0) * (quad.baseline + 0.75 / max(density, 1e-3));
        let is_far = far_sides(index);
        let from_start = select(-along, way + along, is_far.x) + vec2(-along.y, along.x) * select(-1.0, 1.0, is_far.y);
        point = quad.geometry.xy + from_start;
        out.point = vec4(from_start, 0.0, 0.0);
        out.outline = vec4(way, quad.baseline, density);
        out.uv_bounds = (vec4f(quad.texels) - 32768.0) / 256.0;
        out.paint.x = f32(bits);
    }
    out.position = clip_position(placement.axes * (floor(placement.origin + 0.5) + point) + placement.translation, true);
    out.color = premultiplied_color(quad);
    return out;
}

// From `point` to the segment that runs from (0, 0) to `way`.
fn segment_distance(point: vec2f, way: vec2f) -> f32 {
    return length(point - way * saturate(dot(point, way) / max(dot(way, way), 1e-12)));
}

fn segment_coverage(in: Varyings) -> f32 {
    let point = in.point.xy;
    let way = in.outline.xy;
    let bits = u32(in.paint.x);
    let direction = select(vec2(1.0, 0.0), normalize(way), dot(way, way) > 0.0);
    // How far the pixel is before the start, and past the end.
    let beyond = vec2(-dot(point, direction), dot(point - way, direction));
    let is_end = vec2((bits & HAS_BEFORE) == 0u, (bits & HAS_AFTER) == 0u);
    var distance = segment_distance(point, way);

    // The outside of a corner is drawn by the segment that ends there.
    // It also gets a pixel that is as near to both, as whole rows of them are inside a square corner, where rounding would decide.
    const TIE = 0.003;
    let is_befores = beyond.x > 0.0 || segment_distance(point, -in.uv_bounds.xy) < distance + TIE;
    let is_afters = dot(point - way, in.uv_bounds.zw) >= 0.0 && segment_distance(point - way, in.uv_bounds.zw) <= distance - TIE;
    var coverage = f32((is_end.x || !is_befores) && (is_end.y || !is_afters));

    let half_width = in.outline.z;
    let density = in.outline.w;
    if (bits >> 2u) != CAP_ROUND {
        let inside = saturate((select(0.0, half_width, (bits >> 2u) == CAP_SQUARE) - beyond) * density + 0.5);
        coverage *= select(1.0, inside.x, is_end.x) * select(1.0, inside.y, is_end.y);
        let is_in_cap = (is_end.x && beyond.x > 0.0) || (is_end.y && beyond.y > 0.0);
        distance = select(distance, abs(point.x * direction.y - point.y * direction.x), is_in_cap);
    }
    // Both edges count, so that a line thinner than a pixel fades.
    return coverage * (saturate((half_width - distance) * density + 0.5) - saturate((-half_width - distance) * density + 0.5));
}
