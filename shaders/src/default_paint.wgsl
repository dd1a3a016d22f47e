// The fragment stage of `styled.wgsl` where there is no user's shader.

@fragment
fn fragment(in: StyledVaryings) -> @location(0) vec4f {
    let restyled = restyle(in);
    return shade(restyled.base) * restyled.coverage;
}
