// A lapis tetrahedron with worn edges and two tips of shell, traced from straight above.

#import bevy_sprite::mesh2d_vertex_output::VertexOutput

// Each tip's direction as the viewer sees it, and in `w` how brightly it is marked.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> tips: array<vec4<f32>, 4>;

const SHARPNESS: f32 = 42.0;
const LAMP: vec3<f32> = vec3(-0.5, 0.6, 0.62);

// How far the point lies towards each tip.
fn reach(point: vec3<f32>) -> vec4<f32> {
    return vec4(dot(point, tips[0].xyz), dot(point, tips[1].xyz), dot(point, tips[2].xyz), dot(point, tips[3].xyz));
}

// The pull of the face opposite each tip. A soft maximum of the faces rounds the edges.
fn faces(point: vec3<f32>) -> vec4<f32> {
    return exp(SHARPNESS * (-reach(point) - 1.0 / 3.0));
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    var point = vec3((in.uv - 0.5) * vec2(2.0, -2.0), 1.0);
    let pixel = fwidth(point.x);
    var nearest = 1.0;
    var surface = point;
    for (var step = 0; step < 24; step++) {
        let gap = log(dot(faces(point), vec4(1.0))) / SHARPNESS;
        if gap < nearest {
            nearest = gap;
            surface = point;
        }
        point.z = max(point.z - gap * 1.3, -1.0);
    }
    let pull = faces(surface);
    let normal = -normalize(pull.x * tips[0].xyz + pull.y * tips[1].xyz + pull.z * tips[2].xyz + pull.w * tips[3].xyz);

    let marks = vec4(tips[0].w, tips[1].w, tips[2].w, tips[3].w);
    let mark = dot(smoothstep(vec4(0.52), vec4(0.52 + 2.0 * pixel), reach(surface)), marks);
    let lit = 0.5 + 0.5 * dot(normal, LAMP);
    let lapis = vec3(0.035, 0.11, 0.52) * (0.14 + 1.25 * lit * lit);
    let shell = vec3(1.0, 0.9, 0.68) * (0.5 + 0.6 * lit);
    let gleam = 0.3 * pow(max(dot(normal, normalize(LAMP + vec3(0.0, 0.0, 1.0))), 0.0), 14.0);
    return vec4(mix(lapis, shell, mark) + gleam * vec3(0.7, 0.8, 1.0), 1.0 - smoothstep(0.002, pixel, nearest));
}
