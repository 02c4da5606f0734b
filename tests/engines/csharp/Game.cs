// Game.exe FOLDER: does with the export of Case0Material what a game would, and prints each promise that is broken.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Glint;
using Microsoft.Xna.Framework.Content;
using Microsoft.Xna.Framework.Graphics;
using Microsoft.Xna.Framework.Graphics.PackedVector;
using Matrix = Microsoft.Xna.Framework.Matrix;
using Vector3 = Microsoft.Xna.Framework.Vector3;
using Vector4 = Microsoft.Xna.Framework.Vector4;

internal static class Game
{
    private static readonly ContentManager content = new ContentManager();

    // Has a map whatever the case has, and reports whether it would be decoded in the parameter FogStart.
    private sealed class Mapped : Material
    {
        public Texture2D Map;
        public Mapped() : base(content, "M", ColorSpace.Linear, new Lighting()) { Map = LoadImage("M.fx", true); }
        protected override void UploadValues() { UploadMap("Map", Map, "FogStart"); }
    }

    private static void Expect(string promise, bool isKept)
    {
        if (!isKept)
            Console.WriteLine("untrue: " + promise);
    }

    private static bool AreClose(IEnumerable<float> found, params float[] expected)
    {
        return found.Zip(expected, (a, b) => Math.Abs(a - b) < 1e-4).Count(isClose => isClose) == expected.Length;
    }

    // Whether the parameter begins with these numbers once a pass is applied.
    private static bool Has(Material material, string parameter, params float[] expected)
    {
        material.Effect.ApplyPass();
        return AreClose(material.Effect.Parameters[parameter].numbers, expected);
    }

    private static bool Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
            return false;
        }
        catch (T)
        {
            return true;
        }
    }

    private static void Instances()
    {
        var first = new Case0Material(content) { Color = new Vector4(1, 0, 0, 0.5f) };
        var second = new Case0Material(content) { Color = new Vector4(0, 1, 0, 1) };
        first.Lighting.Lights.Clear();
        Expect("instances have their own effects", first.Effect != second.Effect);
        Expect("instances have their own values", Has(second, "_Color", 0, 1, 0, 1) && Has(first, "_Color", 1, 0, 0, 0.5f));
        Expect("instances have their own lights", Has(first, "LightCount", 0) && !Has(second, "LightCount", 0));

        var third = new Case0Material(content, first.Lighting);
        first.Lighting.Lights.Add(new Light());
        Expect("instances can share lights", Has(third, "LightCount", 1));
        Expect("a lighting is needed", Throws<ArgumentNullException>(() => third.Lighting = null));
    }

    private static void Lights()
    {
        var material = new Case0Material(content, new Lighting());
        LightCollection lights = material.Lighting.Lights;
        for (int i = 0; i < LightCollection.Limit; i++)
            lights.Add(new Light { Name = "L" + i, Position = new Vector3(i, 0, 0) });
        Expect("the last light is drawn", Has(material, "LightCount", 8) && Has(material, "Light7Position", 7, 0, 0, 5));
        Expect("one more is refused", Throws<InvalidOperationException>(() => lights.Add(new Light())) && lights.Count == 8);
        Expect("a wrong name is refused", Throws<KeyNotFoundException>(() => lights["typo"].Radius = 1));

        lights.RemoveAt(0);
        lights["L1"].Enabled = false;
        lights["L2"].Position = new Vector3(1, 2, 3);
        Expect("lights go, go out and move", Has(material, "LightCount", 6) && Has(material, "Light0Position", 1, 2, 3));

        lights[0] = new Light { Type = LightType.Spot, Direction = new Vector3(0, -9, 0), InnerAngle = 60 };
        Expect("a direction has any length", Has(material, "Light0Direction", 0, -1, 0, 0.5f));
    }

    private static void Matrices()
    {
        var material = new Case0Material(content);
        var view = new Matrix { m = Matrix4x4.CreateRotationY((float)Math.PI / 2) * Matrix4x4.CreateTranslation(0, 0, -5) };
        material.SetMatrices(new Matrix { m = Matrix4x4.CreateScale(2) }, view, new Matrix { m = Matrix4x4.CreateScale(3) });
        Expect("the view places the camera", Has(material, "CameraPosition", -5, 0, 0) && Has(material, "CameraForward", 1, 0, 0));
        Expect("the view comes before the projection", Has(material, "ViewProjection", 0, 0, -3, 0, 0, 3, 0, 0, 3, 0, 0, 0, 0, 0, -15, 1));
        Expect("normals undo the scale", Has(material, "World", 2) && Has(material, "WorldInverseTranspose", 0.5f));
        ((IEffectMatrices)material.Effect).World = Matrix.Identity;
        Expect("Model.Draw can place the mesh", Has(material, "World", 1));
    }

    private static void Maps()
    {
        var first = new Mapped();
        var second = new Mapped();
        Texture2D image = first.Map;
        Vector4 mean = ((Rgba64[])image.levels[1])[0].value;
        Expect("mipmaps are made in linear light", AreClose(new[] { mean.X, mean.W }, 0.21586f / 2, 0.5f));
        Expect("instances share their images", second.Map == image);

        second.Map = new Texture2D(null, 1, 1, false, SurfaceFormat.Dxt1);
        Expect("only the game's texture is decoded", Has(first, "FogStart", 0) && Has(second, "FogStart", 1));
        second.Map = null;
        Expect("a map is needed", Throws<InvalidOperationException>(second.Effect.ApplyPass));

        first.Dispose();
        Expect("images outlast an instance", first.Effect.IsDisposed && !image.IsDisposed);
        content.Unload();
        Expect("images go with the content", image.IsDisposed && !new Mapped().Map.IsDisposed);
    }

    private static void Main(string[] folders)
    {
        content.RootDirectory = folders[0];
        Instances();
        Lights();
        Matrices();
        Maps();
    }
}
