// Blurs a backdrop: shrinks what has been drawn so far, then spreads that across, and then down.

override is_downsampling: bool = false;

struct Region {
    // In clip space.
    @location(0) edges: vec4f,
    // To shrink, x is the factor. To spread, xy is the direction and z is σ.
    @location(1) kernel: vec4f,
}

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) kernel: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, region: Region) -> Varyings {
    let corner = select(region.edges.xy, region.edges.zw, vec2((index & 1u) != 0u, (index & 2u) != 0u));
    return Varyings(vec4(corner, 0.0, 1.0), region.kernel);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let texel = vec2i(in.position.xy);
    var sum = vec4(0.0);
    var total = 0.0;
    if is_downsampling {
        let factor = i32(in.kernel.x);
        let last = vec2i(textureDimensions(layer)) - 1;
        for (var index = 0; index < factor * factor; index++) {
            let source = min(texel * factor + vec2(index % factor, index / factor), last);
            sum += saturate(blended(textureLoad(layer, source, 0), source));
            total += 1.0;
        }
    } else {
        let reach = i32(ceil(3.0 * in.kernel.z));
        for (var offset = -reach; offset <= reach; offset++) {
            let weight = exp(-0.5 * f32(offset * offset) / (in.kernel.z * in.kernel.z));
            sum += weight * load_layer(texel + vec2i(in.kernel.xy) * offset);
            total += weight;
        }
    }
    return sum / total;
}
