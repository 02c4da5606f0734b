// Uploads.exe FOLDER...: prints a line of JSON for each export, with what its class hands to its effect.
// The class of the first folder is Case0Material, and so on.

using System;
using System.Globalization;
using System.Linq;
using Glint;
using Microsoft.Xna.Framework.Content;
using Microsoft.Xna.Framework.Graphics;

internal static class Uploads
{
    private static string Json(EffectParameter parameter)
    {
        if (parameter.numbers == null)
            return "null";
        return "[" + string.Join(", ", parameter.numbers.Select(n => n.ToString("R", CultureInfo.InvariantCulture))) + "]";
    }

    private static void Main(string[] folders)
    {
        for (int i = 0; i < folders.Length; i++)
        {
            var content = new ContentManager { RootDirectory = folders[i] };
            var material = (Material)Activator.CreateInstance(Type.GetType("Glint.Case" + i + "Material"), content);
            material.Effect.ApplyPass();
            var members = material.Effect.Parameters.all.Select(pair => "\"" + pair.Key + "\": " + Json(pair.Value));
            Console.WriteLine("{" + string.Join(", ", members) + "}");
        }
    }
}
