// A slanted band of the accent colour. `params.x` is how far across it is, and `params.y` half its width.
fn paint(in: Fragment) -> vec4f {
    let along = in.uv.x + (in.uv.y - 0.5) * 0.5 * in.size.y / in.size.x;
    let band = 1.0 - smoothstep(0.0, in.params.y, abs(along - in.params.x));
    return vec4(mix(in.color.rgb, in.accent, band), in.color.a);
}
