// The UI pass for a list with no effects or clips.

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Varyings {
    return place_corner(index, quad, load_placement(quad.indices.x), EVERYWHERE);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return shade(in);
}
