// The nodes that are part of the language itself. The others are tagged in the files of the library.
//
// A node is a line of help and a tag with its title, a name for its result, and the code that it starts as. `s`, `l`
// and `v` stand for the function's Surface, Light and Vertex. A wire that asked for the node goes into its first 0.0,
// if it has one. The first node with an operator or a function gives its title to all uses of that. A node that
// names one of these properties gets a new one like it.

Properties {
    _Amount ("Amount", Range(0, 1)) = 0.5
    _Tint ("Tint", Color) = (1, 0.5, 0.2, 1)
    [HDR] _Glow ("Glow", Color) = (3, 1, 0.2, 1)
    _Direction ("Direction", Vector) = (0, 1, 0, 0)
    [Toggle] _Switch ("Switch", Float) = 1
    _Texture ("Texture", 2D) = "white" {}
    [Normal] _NormalMap ("Normal map", 2D) = "bump" {}
    [Linear] _HeightMap ("Height map", 2D) = "white" {}
    [Gradient(0, "#202050", 1, "#ffe0a0")] _Gradient ("Gradient", 2D) = "white" {}
    _Cube ("Cube map", Cube) = "gray" {}
}

// @group Inputs

// The way that the surface faces, in the world.
// @node Normal: normal = s.normal

// Where the point is in the world.
// @node Position: position = s.position

// Where the point is in the mesh's own space. A pattern made of it moves with the mesh.
// @node Object position: position = s.objectPosition

// The mesh's texture coordinates. V runs upwards.
// @node UV: uv = s.uv

// The mesh's second set of texture coordinates.
// @node Second UV: uv = s.uv2

// From the surface towards the eye.
// @node View direction: view = s.view

// The direction along U, in the world.
// @node Tangent: tangent = s.tangent

// The direction along V, in the world.
// @node Bitangent: bitangent = s.bitangent

// The colour that is painted on the mesh's vertices.
// @node Vertex colour: painted = s.color

// From (0, 0) at the picture's bottom left to (1, 1).
// @node Screen position: screen = s.screenPosition

// 1 on a triangle's front, and -1 on its back.
// @node Facing: facing = s.facing

// The material's colour, times its map.
// @node Albedo: albedo = s.albedo

// The material's specular colour, times its map.
// @node Specular colour: shine = s.specular

// The material's own glow, times its map.
// @node Emission: emission = s.emission

// How opaque the material is, from its colour and its map.
// @node Alpha: alpha = s.alpha

// How sharply the surface reflects the sky. It is 0 until Surface sets it.
// @node Smoothness: smoothness = s.smoothness

// How much of a metal the surface is. It is 0 until Surface sets it.
// @node Metallic: metallic = s.metallic

// How much ambient light reaches the point. It is 1 until Surface sets it.
// @node Occlusion: occlusion = s.occlusion

// From the surface towards the light.
// @node Light direction: toLight = l.direction

// The light's colour times its intensity, before it falls off.
// @node Light colour: lightColor = l.color

// How much of the light is left at this distance, and in a spot's cone.
// @node Light falloff: falloff = l.attenuation

// 1 in the light and 0 in shadow. An effect that reads it applies the shadow itself.
// @node Light shadow: shadow = l.shadow

// The vertex's normal in the mesh's own space.
// @node Object normal: normal = v.normal

// Where the mesh's pivot is in the world.
// @node Pivot: pivot = v.origin

// The seconds since time started to run.
// @node Time: seconds = _Time.y

// Half a turn in radians: 3.14159.
// @node Pi: pi = PI

// @group Values

// A constant number.
// @node Number: number = 0.5

// A constant colour, in linear light.
// @node Colour: color = float3(1.0, 0.5, 0.2)

// A new slider in the inspector, which can be swept and is exported.
// @node Slider property: amount = _Amount

// A new colour in the inspector.
// @node Colour property: tint = _Tint.rgb

// A new colour in the inspector that may be brighter than white.
// @node Glow property: glow = _Glow.rgb

// A new vector in the inspector.
// @node Vector property: direction = _Direction.xyz

// A new tick box in the inspector: 1 if it is ticked, else 0.
// @node Switch property: isOn = _Switch

// @group Maths

// The sum of two values.
// @node Add: sum = 0.0 + 0.0

// The first value minus the second.
// @node Subtract: difference = 0.0 - 0.0

// One value times another. It scales, tints and masks.
// @node Multiply: product = 1.0 * 1.0

// The first value divided by the second.
// @node Divide: quotient = 1.0 / 2.0

// Inverts a mask or a colour: 0 becomes 1, and 1 becomes 0.
// @node One minus: inverse = 1.0 - 0.0

// The value with the other sign.
// @node Negate: opposite = -(0.0)

// Raises a value to an exponent. A high one leaves only what is close to 1.
// @node Power: raised = pow(0.0, 2.0)

// The number whose square is the value.
// @node Square root: root = sqrt(0.0)

// 1 divided by the square root.
// @node Inverse square root: inverseRoot = rsqrt(1.0)

// 1 divided by the value.
// @node Reciprocal: reciprocal = rcp(1.0)

// e raised to the value.
// @node Exponential: grown = exp(0.0)

// 2 raised to the value.
// @node Power of two: doubled = exp2(0.0)

// The natural logarithm.
// @node Logarithm: logarithm = log(1.0)

// How often 1 must be doubled to reach the value.
// @node Logarithm of two: stops = log2(1.0)

// The value without its sign.
// @node Absolute: size = abs(0.0)

// -1, 0 or 1, as the value is below, at or above 0.
// @node Sign: side = sign(0.0)

// The smaller of two values.
// @node Minimum: least = min(0.0, 1.0)

// The larger of two values.
// @node Maximum: most = max(0.0, 0.0)

// Keeps a value between two limits.
// @node Clamp: clamped = clamp(0.0, 0.0, 1.0)

// Clamps a value between 0 and 1.
// @node Saturate: saturated = saturate(0.0)

// Blends from the first value to the second, as t goes from 0 to 1.
// @node Mix: mixed = lerp(0.0, 1.0, 0.5)

// A threshold: 0 below an edge, and 1 from there on.
// @node Step: mask = step(0.5, 0.0)

// A soft threshold: it rises from 0 to 1 between two edges.
// @node Smooth step: mask = smoothstep(0.25, 0.75, 0.0)

// Rounds down to a whole number.
// @node Floor: floored = floor(0.0)

// Rounds up to a whole number.
// @node Ceiling: ceiling = ceil(0.0)

// The nearest whole number.
// @node Round: rounded = round(0.0)

// Drops what follows the point.
// @node Truncate: whole = trunc(0.0)

// What follows the point: a sawtooth that repeats from 0 to 1.
// @node Fraction: fraction = frac(0.0)

// What is left after dividing. It has the first value's sign.
// @node Modulo: remainder = fmod(0.0, 1.0)

// A wave from -1 to 1, of an angle in radians.
// @node Sine: sine = sin(0.0)

// The same wave as the sine, a quarter of a turn ahead.
// @node Cosine: cosine = cos(0.0)

// The slope of an angle in radians.
// @node Tangent of an angle: slope = tan(0.0)

// The angle in radians that has this sine.
// @node Arcsine: angle = asin(0.0)

// The angle in radians that has this cosine.
// @node Arccosine: angle = acos(0.0)

// The angle in radians that has this slope.
// @node Arctangent: angle = atan(0.0)

// The angle of (x, y) from the X axis, in radians from -pi to pi.
// @node Angle of a point: angle = atan2(0.0, 1.0)

// Turns degrees into radians.
// @node Radians: angle = radians(0.0)

// Turns radians into degrees.
// @node Degrees: angle = degrees(0.0)

// How a value changes to the next pixel on the right.
// @node Change across: changeX = ddx(0.0)

// How a value changes to the next pixel up.
// @node Change upwards: changeY = ddy(0.0)

// How much a value changes within a pixel, for edges without steps.
// @node Pixel width: width = fwidth(0.0)

// @group Logic

// If a condition holds it gives the first value, else the second.
// @node Choose: chosen = true ? 1.0 : 0.0

// Whether the first value is above the second.
// @node Greater: isGreater = 0.0 > 0.5

// Whether the first value is below the second.
// @node Less: isLess = 0.0 < 0.5

// Whether the first value is not below the second.
// @node At least: isAtLeast = 0.0 >= 0.5

// Whether the first value is not above the second.
// @node At most: isAtMost = 0.0 <= 0.5

// Whether two values are exactly the same.
// @node Equal: isEqual = 0.0 == 0.0

// Whether two values differ.
// @node Not equal: differs = 0.0 != 0.0

// Whether both conditions hold.
// @node And: both = true && true

// Whether either condition holds.
// @node Or: either = false || false

// Whether a condition does not hold.
// @node Not: isNot = !false

// Cuts a hole wherever the value is below 0, as a dissolve or a cut-out does.
// @node Clip: clip(0.0)

// @group Vectors

// Combines two numbers into a vector.
// @node Vector 2: pair = float2(0.0, 0.0)

// Combines three numbers into a vector.
// @node Vector 3: triple = float3(0.0, 0.0, 0.0)

// Combines four numbers into a vector.
// @node Vector 4: quad = float4(0.0, 0.0, 0.0, 0.0)

// Adds a fourth number to three, as an alpha to a colour.
// @node Append: appended = float4(float3(0.0, 0.0, 0.0), 1.0)

// Splits off a vector's first number.
// @node X or red: x = float2(0.0, 0.0).x

// Splits off a vector's second number.
// @node Y or green: y = float2(0.0, 0.0).y

// Splits off a vector's third number.
// @node Z or blue: z = float3(0.0, 0.0, 0.0).z

// Splits off a vector's fourth number.
// @node W or alpha: w = float4(0.0, 0.0, 0.0, 0.0).w

// A colour without its alpha.
// @node RGB: rgb = float4(0.0, 0.0, 0.0, 0.0).rgb

// Picks a vector's numbers in any order. Rename it to choose them, as in zyx.
// @node Swizzle: picked = float3(0.0, 0.0, 0.0).xz

// For directions of length 1: 1 if they agree, 0 if they are square, and -1 if opposed.
// @node Dot product: alignment = dot(s.normal, s.view)

// A direction that is square to two others.
// @node Cross product: across = cross(s.normal, float3(0.0, 1.0, 0.0))

// The same direction with a length of 1.
// @node Normalize: direction = normalize(float3(0.0, 1.0, 0.0))

// How long a vector is.
// @node Length: size = length(s.position)

// How far apart two points are.
// @node Distance: apart = distance(s.position, float3(0.0, 0.0, 0.0))

// The way that a ray goes on after a mirror.
// @node Reflect: mirrored = reflect(-s.view, s.normal)

// The way that a ray goes on inside glass. The ratio is 1 over its index.
// @node Refract: bent = refract(-s.view, s.normal, 0.67)

// @group Textures

// Samples an image, which gets a slot in the inspector.
// @node Texture: texel = tex2D(_Texture, s.uv)

// Reads an image at a mipmap level, which is the fourth number. Higher is more blurred.
// @node Texture at a level: texel = tex2Dlod(_Texture, float4(s.uv, 0.0, 3.0))

// Colours a value from 0 to 1 by a ramp, which is edited in the inspector.
// @node Gradient: ramp = tex2D(_Gradient, float2(0.0, 0.5)).rgb

// Reads a cube map in a direction.
// @node Cube map: texel = texCUBE(_Cube, s.normal)

// @group Colour and blending

// How bright a colour looks: its grey.
// @node Luminance: brightness = Luminance(float3(1.0, 0.5, 0.25))

// @group Normals

// A normal map's texel as a direction along the tangent, the bitangent and the normal.
// @node Unpack normal: bump = UnpackNormal(tex2D(_NormalMap, s.uv))

// @group Lighting terms

// The light that arrives here: its colour times its falloff. Multiply each lighting term by it.
// @node Light: arriving = l.color * l.attenuation

// The direction between the light and the eye.
// @node Halfway direction: halfway = normalize(l.direction + s.view)

// The ambient and sky light that a matt surface gathers.
// @node Ambient light: ambient = irradiance(s.normal)

// The sky in a direction, as a surface of this roughness mirrors it.
// @node Sky reflection: sky = reflection(reflect(-s.view, s.normal), 0.2)

// What shows behind the surface, as through glass. No export can draw it.
// @node Picture behind: seen = behind(s.position, 0.0)
