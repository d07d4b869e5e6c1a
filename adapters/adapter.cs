// A hitproof adapter for .NET 8 or later. Make a project for it:
//
//     dotnet new console -o adapter
//
// Put your code in the marked part, save this as adapter/Program.cs, and run:
//
//     dotnet build adapter -c Release -o adapter/bin && hitproof check -- dotnet adapter/bin/adapter.dll
//
// To test more, write the function for a suite and add it to Suites. Its parameters may have any types
// that fit the case. `hitproof init csharp --suite NAME` starts one for any suite.
//
// MonoGame: `dotnet add adapter reference` your game's project; Rectangle holds "i32".
// Unity: add your source files to the project, and reference the editor's UnityEngine.CoreModule.dll.
// Rect, Vector2 and Mathf work outside the editor. Physics2D and components do not.

using System.Reflection;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;

static partial class Adapter
{
    // YOUR PART BEGINS
    const string Name = "my-game";
    const string Number = "f32"; // or "f64" with double, "i32" with int, "i64" with long
    const string Form = "xywh"; // or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
    static readonly string[] Can = [];

    // Replace this body with a call to your own code.
    static bool Overlap(float[] a, float[] b)
    {
        var (ax, ay, aw, ah) = (a[0], a[1], a[2], a[3]);
        var (bx, by, bw, bh) = (b[0], b[1], b[2], b[3]);
        return ax < bx + bw && bx < ax + aw && ay < by + bh && by < ay + ah;
    }

    static readonly Dictionary<string, Delegate> Suites = new() { ["overlap"] = Overlap };
    // YOUR PART ENDS

    /// <summary>A tile map. In its rows # is solid, and . is empty.</summary>
    record Level(float Tile, string[] Rows);

    /// <summary>What comes with a new body, where the suite or a capability brings it.</summary>
    record BodyOptions(
        string Kind, string? Rule, double Interval, double Cooldown, string? OnEnter,
        ulong Layer = 1, ulong Mask = ulong.MaxValue);

    static readonly string[] Fields = ["from", "by", "rect", "shape", "point", "a", "da", "b", "db", "walls"];
    static readonly string[] Kinds = ["rect", "circle", "segment", "capsule", "obb", "polygon"];
    static readonly JsonSerializerOptions Json = new()
    {
        PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower,
        IncludeFields = true,
        NumberHandling = JsonNumberHandling.AllowNamedFloatingPointLiterals,
    };

    static void Main()
    {
        while (Console.ReadLine() is { } line)
        {
            var request = JsonNode.Parse(line)!;
            var (seq, op) = ((long)request["seq"]!, (string)request["op"]!);
            object reply = op == "hello"
                ? new { seq, protocol = 1, Name, Number, Form, suites = Suites.Keys, Can }
                : new { seq, answers = request["cases"]!.AsArray().Select(it => Answer(Suites[op], it!)) };
            Console.WriteLine(JsonSerializer.Serialize(reply, Json));
        }
    }

    static object? Answer(Delegate yours, JsonNode given)
    {
        object? Start(params JsonNode?[] arguments) => Call(yours.Target, yours.Method, arguments);
        try
        {
            if (given["steps"] is JsonArray steps)
            {
                var world = Start()!;
                return steps.Select(step => Step(world, step!)).ToList();
            }
            if (given["moves"] is JsonArray moves)
            {
                var mover = Start(given, given["a"])!;
                return moves.Select(by => Call(mover, "Move", by)).ToList();
            }
            return Start([.. Fields.Select(field => given[field]).Where(value => value is not null)]);
        }
        catch (Exception error)
        {
            return new { error = $"{error.GetType().Name}: {error.Message}" };
        }
    }

    static object? Step(object world, JsonNode step)
    {
        foreach (var operation in step["ops"]!.AsArray().OfType<JsonObject>())
        {
            var (name, id) = ((string)operation["op"]!, operation["id"]);
            var kind = Kinds.FirstOrDefault(operation.ContainsKey, "rect");
            operation["kind"] = kind;
            if (name == "filter") Call(world, name, id, operation["layer"], operation["mask"]);
            else Call(world, name, id, operation[kind], operation);
        }
        var answer = Call(world, "Step", step["dt"]);
        return step["queries"] is JsonArray queries
            ? new { pairs = answer, found = queries.Select(rect => Call(world, "Query", rect)).ToList() }
            : answer;
    }

    // The result is copied at once, in case the object reuses its list.
    static JsonElement Call(object target, string name, params JsonNode?[] arguments)
    {
        var flags = BindingFlags.Public | BindingFlags.Instance | BindingFlags.IgnoreCase;
        var method = target.GetType().GetMethod(name, flags)
            ?? throw new MissingMethodException(target.GetType().Name, name);
        return JsonSerializer.SerializeToElement(Call(target, method, arguments), Json);
    }

    // Gives a method as many of the arguments as it takes, each in the type that it declares.
    static object? Call(object? target, MethodInfo method, JsonNode?[] arguments)
    {
        var typed = method.GetParameters().Zip(arguments, (to, json) => json.Deserialize(to.ParameterType, Json));
        return method.Invoke(target, BindingFlags.DoNotWrapExceptions, null, [.. typed], null);
    }
}
