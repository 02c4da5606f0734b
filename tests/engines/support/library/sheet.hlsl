// Draws the values of up to 64 expressions. Each has four rows, which hold 128 inputs, four components, and two pixels
// for each float. Glint and FXC read this same text.

static int seed;

// Whole numbers keep the inputs the same to the bit.
float draw() {
    seed = (seed * seed % 32749 * 1103 + seed * 7 + 12345) % 32749;
    return seed / 32768.0;
}

float3 draw3() { float x = draw(); float y = draw(); return float3(x, y, draw()); }
float4 draw4() { float3 first = draw3(); return float4(first, draw()); }
float4 drawShares() { return saturate(draw4() * 1.125 - 0.0625); }

// Compilers sum a dot product in different orders, and a sharp highlight magnifies its last bit. On this grid the squared
// length of L + V is exact, and so is a dot product with an N that lies along an axis.
float3 roundedUnit(float3 v) { return floor(2048.0 * normalize(v) + 0.5) / 2048.0; }
float3 drawUnit() { return roundedUnit(draw3() - 0.5); }

static float a, b, c, d; // from 0 to 1, and now and then at either end
static float4 A, B, C;   // likewise
static float3 P, Q;      // from -2 to 2
static float3 N, T;      // unit vectors, to 11 bits
static float3 L, V;      // likewise, mostly on N's side; for a quarter of the inputs, N is Z and V is near L's reflection
static float3 U;         // a unit vector whose Z is positive

void drawInputs(int number) {
    seed = 251 * number + 17;
    float4 shares = drawShares();
    a = shares.x; b = shares.y; c = shares.z; d = shares.w;
    A = drawShares(); B = drawShares(); C = drawShares();
    P = 4.0 * draw3() - 2.0; Q = 4.0 * draw3() - 2.0;
    N = drawUnit(); T = drawUnit();
    N = number % 4 == 0 ? float3(0.0, 0.0, 1.0) : N;
    L = roundedUnit(drawUnit() + 0.75 * N);
    V = drawUnit();
    V = roundedUnit(number % 4 == 0 ? reflect(-L, N) + 0.375 * V : V + 0.75 * N);
    U = normalize(draw3() - float3(0.5, 0.5, -0.125));
}

float4 padded(float v) { return float4(v, 0.0, 0.0, 0.0); }
float4 padded(float2 v) { return float4(v, 0.0, 0.0); }
float4 padded(float3 v) { return float4(v, 0.0); }
float4 padded(float4 v) { return v; }

// THE EXPRESSIONS

// Six bytes: 0 for positive, 1 for negative or 2 for not finite; the exponent plus 128; and four digits of a fraction.
float3 bytesOf(float value, bool isSecondPixel) {
    if (!(abs(value) < 1e30))
        return 2.0;
    float exponent = floor(log2(max(abs(value), 1e-30))) + 2.0;
    float4 digits = floor(256.0 * frac(abs(value) * exp2(-exponent) * float4(1.0, 256.0, 65536.0, 16777216.0)));
    return isSecondPixel ? digits.yzw : float3(value < 0.0 ? 1.0 : 0.0, exponent + 128.0, digits.x);
}

struct SheetPixel { float4 position : SV_POSITION; float2 place : TEXCOORD0; };

SheetPixel sheetVertex(float2 uv : TEXCOORD0) {
    SheetPixel pixel;
    pixel.position = float4(4.0 * uv - 2.0, 0.5, 1.0);
    pixel.place = 128.0 * (pixel.position.xy * float2(1.0, -1.0) + 1.0);
    return pixel;
}

float4 sheetFragment(SheetPixel pixel) : SV_Target {
    int index = 256 * (int)pixel.place.y + (int)pixel.place.x;
    drawInputs(index / 8 % 128);
    float4 value = valueOf(index / 1024);
    int component = index / 2 % 4;
    float3 color = bytesOf(component == 0 ? value.x : component == 1 ? value.y : component == 2 ? value.z : value.w, index % 2 == 1) / 255.0;
#ifdef SHEET_IS_ENCODED
    color = lerp(pow((color + 0.055) / 1.055, 2.4), color / 12.92, step(color, 0.04045));
#endif
    return float4(color, 1.0);
}
