// What every pipeline for quads reads. The records and their constants are documented in hudlight-draw-list.

const SHAPE_EMPTY = 0u;
const SHAPE_BOX = 1u;
const SHAPE_SPRITE = 2u;
const SHAPE_SEGMENT = 4u;
const SHAPE_TRIANGLE = 5u;
const SHAPE_RECT = 6u;
const SHAPE_MARK = 7u;
const SHAPE_GLYPH = 8u;
const SHAPE_ALIGNED_GLYPH = 9u;
const SHAPE_SNAPPED_GLYPH = 10u;

const SOURCE_MASK_ATLAS = 1u;
const SOURCE_COLOR_ATLAS = 2u;
const SOURCE_MASK_TEXTURE = 3u;

const RECORDS_PER_ROW = 256u;
// What to add to the edges of some texels to get the centres of the outer ones.
const TO_TEXEL_CENTRES = vec4(0.5, 0.5, -0.5, -0.5);

struct Quad {
    @location(0) geometry: vec4f,
    @location(1) texels: vec4u,
    @location(2) color: vec4f,
    @location(3) baseline: f32,
    // The placement; then the shape, source and page in one word.
    @location(4) indices: vec2u,
}

struct Placement {
    axes: mat2x2f,
    translation: vec2f,
    origin: vec2f,
    frame: vec4f,
}

struct View {
    // Its width and height, and the time.
    size: vec4f,
    // Of a page of masks, then of colours.
    atlas_sizes: vec4f,
}

@group(0) @binding(0) var<uniform> view: View;
// A texture, because phones may lack storage buffers.
@group(0) @binding(1) var placements: texture_2d<f32>;
@group(0) @binding(2) var masks: texture_2d_array<f32>;
@group(0) @binding(3) var colors: texture_2d_array<f32>;
@group(0) @binding(4) var bilinear: sampler;

// The first texel of a record, in a table of `rows`. It is always inside the table, since some devices do not check loads.
fn record_texel(index: u32, texels_each: u32, rows: u32) -> vec2u {
    return vec2u(index % RECORDS_PER_ROW * texels_each, min(index / RECORDS_PER_ROW, rows - 1u));
}

fn load_placement(index: u32) -> Placement {
    let texel = record_texel(index, 3u, textureDimensions(placements).y);
    let axes = textureLoad(placements, texel, 0);
    let points = textureLoad(placements, texel + vec2u(1u, 0u), 0);
    let frame = textureLoad(placements, texel + vec2u(2u, 0u), 0);
    return Placement(mat2x2f(axes.xy, axes.zw), points.xy, points.zw, frame);
}

// Whether a vertex of a quad's strip is on its right, and on its bottom.
fn far_sides(index: u32) -> vec2<bool> {
    return vec2((index & 1u) != 0u, (index & 2u) != 0u);
}

fn clip_position(pixel: vec2f, is_drawn: bool) -> vec4f {
    return vec4(select(vec2(-2.0), (pixel / view.size.xy * 2.0 - 1.0) * vec2(1.0, -1.0), is_drawn), 0.0, 1.0);
}

fn premultiplied_color(quad: Quad) -> vec4f {
    return vec4(quad.color.rgb * quad.color.a, quad.color.a);
}

fn texels_per_unit(edges: vec4f, texels: vec4f) -> vec2f {
    return (texels.zw - texels.xy) / max(edges.zw - edges.xy, vec2(1e-6));
}

// Where `point` is in a bitmap whose `texels` are stretched over `edges`.
fn texel_at(point: vec2f, edges: vec4f, texels: vec4f) -> vec2f {
    return texels.xy + (point - edges.xy) * texels_per_unit(edges, texels);
}

// Where a glyph's outer texel centres lie, in its element's space.
fn glyph_edges(quad: Quad, placement: Placement) -> vec4f {
    return vec2(placement.origin.x, floor(placement.origin.y + quad.baseline + 0.5)).xyxy + quad.geometry;
}

// What moves an aligned glyph whose corner is at `pixel` to the nearest row, and across to the nearest quarter or whole pixel.
fn glyph_nudge(pixel: vec2f, shape: u32) -> vec2f {
    // The bias makes halves round up whatever the float error.
    let biased = pixel + 1.0 / 512.0;
    let nearest = floor(biased) + 0.5;
    return vec2(select(floor(biased.x * 4.0 + 0.5) / 4.0, nearest.x, shape == SHAPE_SNAPPED_GLYPH), nearest.y) - pixel;
}

// What to add to an aligned glyph's edges, in pixels, so that its clear first and last rows make no fragments.
const WITHOUT_CLEAR_ROWS = vec4(0.0, 0.5, 0.0, -0.5);
