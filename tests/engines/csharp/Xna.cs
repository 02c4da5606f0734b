// The little of XNA's interface that an export uses, since no package has MonoGame. It draws nothing: an effect has
// the parameters that its .fx declares, and keeps what they are set to.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Numerics = System.Numerics;

namespace Microsoft.Xna.Framework
{
    public struct Vector3
    {
        public float X, Y, Z;
        public Vector3(float x, float y, float z) { X = x; Y = y; Z = z; }
        public static Vector3 One { get { return new Vector3(1, 1, 1); } }
        public float Length() { return (float)Math.Sqrt(X * X + Y * Y + Z * Z); }
        public static Vector3 operator *(Vector3 v, float f) { return new Vector3(v.X * f, v.Y * f, v.Z * f); }
        public static Vector3 operator /(Vector3 v, float f) { return v * (1 / f); }
    }

    public struct Vector4
    {
        public float X, Y, Z, W;
        public Vector4(float x, float y, float z, float w) { X = x; Y = y; Z = z; W = w; }
        public Vector4(Vector3 v, float w) : this(v.X, v.Y, v.Z, w) { }
        public static Vector4 operator +(Vector4 a, Vector4 b) { return new Vector4(a.X + b.X, a.Y + b.Y, a.Z + b.Z, a.W + b.W); }
        public static Vector4 operator /(Vector4 v, float f) { return new Vector4(v.X / f, v.Y / f, v.Z / f, v.W / f); }
    }

    // System.Numerics has XNA's conventions.
    public struct Matrix
    {
        internal Numerics.Matrix4x4 m;
        public static Matrix Identity { get { return new Matrix { m = Numerics.Matrix4x4.Identity }; } }
        public Vector3 Translation { get { return new Vector3(m.M41, m.M42, m.M43); } }
        public Vector3 Forward { get { return new Vector3(-m.M31, -m.M32, -m.M33); } }
        public static Matrix Transpose(Matrix a) { return new Matrix { m = Numerics.Matrix4x4.Transpose(a.m) }; }
        public static Matrix operator *(Matrix a, Matrix b) { return new Matrix { m = a.m * b.m }; }

        public static Matrix Invert(Matrix a)
        {
            Numerics.Matrix4x4.Invert(a.m, out a.m);
            return a;
        }
    }

    public struct Color
    {
        public byte R, G, B, A;
        public Vector3 ToVector3() { return new Vector3(R, G, B) / 255; }
        public Vector4 ToVector4() { return new Vector4(R, G, B, A) / 255; }
    }

    public static class TitleContainer
    {
        public static Stream OpenStream(string name) { return File.OpenRead(name); }
    }
}

namespace Microsoft.Xna.Framework.Graphics.PackedVector
{
    public struct Rgba64
    {
        internal readonly Vector4 value;
        public Rgba64(Vector4 value) { this.value = value; }
    }
}

namespace Microsoft.Xna.Framework.Graphics
{
    public enum SurfaceFormat { Color, Bgr565, Bgra5551, Bgra4444, Dxt1, Dxt3, Dxt5, Rgba64 }

    public sealed class GraphicsDevice { }

    public interface IEffectMatrices
    {
        Matrix World { get; set; }
        Matrix View { get; set; }
        Matrix Projection { get; set; }
    }

    public abstract class GraphicsResource : IDisposable
    {
        public event EventHandler<EventArgs> Disposing = delegate { };
        public GraphicsDevice GraphicsDevice { get { return null; } }
        public bool IsDisposed { get; private set; }

        public void Dispose()
        {
            Disposing(this, EventArgs.Empty);
            IsDisposed = true;
        }
    }

    public sealed class Texture2D : GraphicsResource
    {
        internal readonly Array[] levels;

        public Texture2D(GraphicsDevice device, int width, int height, bool mipmap, SurfaceFormat format)
        {
            Width = width;
            Height = height;
            Format = format;
            levels = new Array[mipmap ? 1 + (int)Math.Log(Math.Max(width, height) + 0.5, 2) : 1];
        }

        public int Width { get; private set; }
        public int Height { get; private set; }
        public SurfaceFormat Format { get; private set; }
        public int LevelCount { get { return levels.Length; } }
        public void GetData<T>(T[] data) { levels[0].CopyTo(data, 0); }
        public void SetData<T>(int level, object rectangle, T[] data, int start, int count) { levels[level] = data; }

        // Whatever the file holds, the image is a clear black texel beside an opaque grey one.
        public static Texture2D FromStream(GraphicsDevice device, Stream stream)
        {
            var image = new Texture2D(device, 2, 1, false, SurfaceFormat.Color);
            image.levels[0] = new[] { new Color(), new Color { R = 128, G = 128, B = 128, A = 255 } };
            return image;
        }
    }

    public sealed class EffectParameter
    {
        internal string type;
        internal float[] numbers;
        internal Texture2D texture;

        public void SetValue(float value) { Set("float", value); }
        public void SetValue(Vector3 v) { Set("float3", v.X, v.Y, v.Z); }
        public void SetValue(Vector4 v) { Set("float4", v.X, v.Y, v.Z, v.W); }

        public void SetValue(Matrix value)
        {
            Numerics.Matrix4x4 m = value.m;
            Set("float4x4", m.M11, m.M12, m.M13, m.M14, m.M21, m.M22, m.M23, m.M24,
                m.M31, m.M32, m.M33, m.M34, m.M41, m.M42, m.M43, m.M44);
        }

        public void SetValue(Texture2D value)
        {
            Set("texture");
            texture = value;
        }

        private void Set(string givenType, params float[] givenNumbers)
        {
            if (givenType != type)
                throw new InvalidCastException("a " + type + " was set to a " + givenType);
            numbers = givenNumbers;
        }
    }

    public sealed class EffectParameterCollection
    {
        internal readonly Dictionary<string, EffectParameter> all = new Dictionary<string, EffectParameter>();
        public EffectParameter this[string name] { get { return all.ContainsKey(name) ? all[name] : null; } }
    }

    public class Effect : GraphicsResource
    {
        private readonly string source;

        internal Effect(string source)
        {
            this.source = source;
            Parameters = new EffectParameterCollection();
            foreach (Match line in Regex.Matches(source, @"(?m)^(float\w*| +texture) ([\w, ]+);"))
            {
                foreach (string name in line.Groups[2].Value.Split(','))
                    Parameters.all.Add(name.Trim(), new EffectParameter { type = line.Groups[1].Value.Trim() });
            }
        }

        protected Effect(Effect cloneSource) : this(cloneSource.source) { }

        public EffectParameterCollection Parameters { get; private set; }
        protected virtual void OnApply() { }
        internal void ApplyPass() { OnApply(); }
    }
}

namespace Microsoft.Xna.Framework.Content
{
    public sealed class ContentManager
    {
        private readonly Dictionary<string, Graphics.Effect> loaded = new Dictionary<string, Graphics.Effect>();

        public string RootDirectory { get; set; }

        public T Load<T>(string name) where T : class
        {
            if (!loaded.ContainsKey(name))
                loaded[name] = new Graphics.Effect(File.ReadAllText(Path.Combine(RootDirectory, name + ".fx")));
            return loaded[name] as T;
        }

        public void Unload()
        {
            loaded.Values.ToList().ForEach(effect => effect.Dispose());
            loaded.Clear();
        }
    }
}
