// The sRGB transfer function, both ways.

fn srgb_from_linear(light: vec3f) -> vec3f {
    let curve = 1.055 * pow(max(light, vec3(0.0)), vec3(1.0 / 2.4)) - 0.055;
    return select(curve, light * 12.92, light <= vec3(0.0031308));
}

fn linear_from_srgb(encoded: vec3f) -> vec3f {
    let curve = pow((max(encoded, vec3(0.0)) + 0.055) / 1.055, vec3(2.4));
    return select(curve, encoded / 12.92, encoded <= vec3(0.04045));
}
