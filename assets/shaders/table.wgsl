// The table: dark wood under a lamp.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

fn hash(cell: vec2<f32>) -> f32 {
    let folded = fract(cell * vec2(0.1031, 0.1137));
    let mixed = folded + dot(folded, folded.yx + 33.33);
    return fract((mixed.x + mixed.y) * mixed.x);
}

fn noise(point: vec2<f32>) -> f32 {
    let cell = floor(point);
    let blend = smoothstep(vec2(0.0), vec2(1.0), fract(point));
    return mix(
        mix(hash(cell), hash(cell + vec2(1.0, 0.0)), blend.x),
        mix(hash(cell + vec2(0.0, 1.0)), hash(cell + vec2(1.0, 1.0)), blend.x),
        blend.y,
    );
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    let point = in.world_position.xy + 64.0;
    let figure = noise(point * vec2(0.22, 1.3));
    let grain = noise(vec2(point.x * 0.8, point.y * 26.0 + figure * 14.0));
    // The speckle also hides the bands of so dark a gradient.
    let speckle = hash(in.position.xy);
    let wood = 0.68 + 0.26 * figure + 0.26 * grain + 0.12 * speckle;

    let from_lamp = in.uv - vec2(0.5, 0.46);
    let lamp = 1.0 - smoothstep(0.0, 0.52, dot(from_lamp, from_lamp));
    return vec4(mix(vec3(0.006, 0.003, 0.002), vec3(0.062, 0.026, 0.012), lamp * lamp) * wood, 1.0);
}
