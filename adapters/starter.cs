// A hitproof adapter for .NET 8 or later. Make a project for it:
//
//     dotnet new console -o adapter
//
// Put your code in the marked part, save this as adapter/Program.cs, and run:
//
//     dotnet build adapter -c Release -o adapter/bin && hitproof check -- dotnet adapter/bin/adapter.dll
//
// To test more, write the function for a suite and add it to Suites. A shape or a vector may be an array,
// a record, a tuple or a struct such as Vector2. `hitproof init csharp --suite NAME` starts one.
//
// MonoGame: `dotnet add adapter reference` your game's project; Rectangle holds "i32".
// Unity: add your source files to the project, and reference the editor's UnityEngine.CoreModule.dll.
// Rect, Vector2 and Mathf work outside the editor. Physics2D and components do not.

using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.Json.Serialization;

static partial class Adapter
{
    // YOUR PART BEGINS
    // What hitproof checks. Replace each body with a call to your own code.

    const string Name = "my-game";
    const string Number = "f32"; // or "f64" with double, "i32" with int, "i64" with long
    const string Form = "xywh"; // or "corners" (x0, y0, x1, y1), "center" (x, y, half width, half height)
    static readonly string[] Can = []; // further inputs that your code takes, such as "both-move" or "layers"

    //: if point
    static bool Point(float[] rect, float[] at) =>
        rect[0] <= at[0] && at[0] < rect[0] + rect[2] && rect[1] <= at[1] && at[1] < rect[1] + rect[3];

    //: if overlap push pairs contacts hits
    static bool Overlap(float[] a, float[] b)
    {
        var (ax, ay, aw, ah) = (a[0], a[1], a[2], a[3]);
        var (bx, by, bw, bh) = (b[0], b[1], b[2], b[3]);
        return ax < bx + bw && bx < ax + aw && ay < by + bh && by < ay + ah;
    }

    //: if overlap.circle-circle
    // A circle is [x, y, radius].
    static bool OverlapCircles(float[] a, float[] b) => float.Hypot(a[0] - b[0], a[1] - b[1]) < a[2] + b[2];

    //: if sweep ray.rect
    // The share of the move at which a first meets b, and if you like the `normal` there.
    static object? Sweep(float[] a, float[] da, float[] b)
    {
        var (enter, leave) = (0f, 1f);
        for (var axis = 0; axis < 2; axis++)
        {
            var (low, high) = (b[axis] - (a[axis] + a[axis + 2]), b[axis] + b[axis + 2] - a[axis]);
            if (da[axis] != 0)
            {
                enter = Math.Max(enter, Math.Min(low / da[axis], high / da[axis]));
                leave = Math.Min(leave, Math.Max(low / da[axis], high / da[axis]));
            }
            else if (low >= 0 || high <= 0) return null;
        }
        return enter < leave ? new { t = enter } : null;
    }

    //: if ray.rect
    static object? Ray(float[] from, float[] by, float[] rect) => Sweep([.. from, 0, 0], by, rect);

    //: if push
    // The shortest move that takes a out of b.
    static float[]? Push(float[] a, float[] b)
    {
        var dx = MathF.MinMagnitude(b[0] - (a[0] + a[2]), b[0] + b[2] - a[0]);
        var dy = MathF.MinMagnitude(b[1] - (a[1] + a[3]), b[1] + b[3] - a[1]);
        return !Overlap(a, b) ? null : Math.Abs(dx) < Math.Abs(dy) ? [dx, 0] : [0, dy];
    }

    //: if walls tiles
    // Where a rectangle ends that moves along x and then along y, each time up to the first solid.
    static float[] Slide(float[] start, float[] by, IEnumerable<float[]> solids)
    {
        float[] box = [.. start];
        for (var axis = 0; axis < 2; axis++)
        {
            var (other, goal) = (1 - axis, box[axis] + by[axis]);
            foreach (var solid in solids)
            {
                if (box[other] <= solid[other] - box[other + 2]) continue;
                if (box[other] >= solid[other] + solid[other + 2]) continue;
                goal = box[axis] + box[axis + 2] / 2 < solid[axis] + solid[axis + 2] / 2
                    ? Math.Min(goal, Math.Max(box[axis], solid[axis] - box[axis + 2]))
                    : Math.Max(goal, Math.Min(box[axis], solid[axis] + solid[axis + 2]));
            }
            box[axis] = goal;
        }
        return box;
    }

    //: if walls
    // The move that a really makes.
    static float[] Walls(float[] a, float[] da, float[][] solids)
    {
        var box = Slide(a, da, solids);
        return [box[0] - a[0], box[1] - a[1]];
    }

    //: if tiles
    // A body in a tile map. y grows downwards.
    class Mover(Level level, float[] rect)
    {
        readonly float[][] solids = [..
            from y in Enumerable.Range(0, level.Rows.Length)
            from x in Enumerable.Range(0, level.Rows[y].Length)
            where level.Rows[y][x] == '#'
            select new[] { x * level.Tile, y * level.Tile, level.Tile, level.Tile }];

        public object Move(float[] by)
        {
            var goal = rect[1] + by[1];
            rect = Slide(rect, by, solids);
            return new { At = rect[..2], OnGround = rect[1] < goal };
        }
    }

    //: if pairs contacts hits
    // A world whose step returns the ids that overlap.
    class Pairs
    {
        readonly Dictionary<long, float[]> rects = [];

        public virtual void Add(long id, float[] rect, BodyOptions options) => rects[id] = rect;
        public void Move(long id, float[] rect) => rects[id] = rect;
        public void Remove(long id) => rects.Remove(id);
        public virtual object Step(double dt) => Touching().Select(pair => new[] { pair.A, pair.B });

        protected HashSet<(long A, long B)> Touching()
        {
            HashSet<(long, long)> found = [];
            foreach (var (i, a) in rects)
                foreach (var (j, b) in rects)
                    if (i < j && Overlap(a, b)) found.Add((i, j));
            return found;
        }
    }

    //: if contacts
    // A world whose step returns the contacts that begin and end.
    class Contacts : Pairs
    {
        HashSet<(long A, long B)> touching = [];

        public override object Step(double dt)
        {
            (var before, touching) = (touching, Touching());
            var exits = before.Except(touching).Select(pair => new object[] { "exit", pair.A, pair.B });
            return exits.Concat(touching.Except(before).Select(pair => new object[] { "enter", pair.A, pair.B }));
        }
    }

    //: if hits
    // A world whose step returns each hit as [hazard, target]. A hazard is a body with a Rule.
    class Hits : Pairs
    {
        readonly Dictionary<long, BodyOptions> bodies = [];
        readonly Dictionary<long, double> safeUntil = [];
        readonly HashSet<long> spent = [];
        readonly HashSet<(long, long)> pierced = [];
        Dictionary<(long, long), double> timers = [];
        double now;

        public override void Add(long id, float[] rect, BodyOptions options)
        {
            base.Add(id, rect, options);
            bodies[id] = options;
        }

        public override object Step(double dt)
        {
            (var before, timers, now) = (timers, [], now + dt);
            List<long[]> hits = [];
            foreach (var (i, j) in Touching())
            {
                var (hazard, target) = bodies[i].Rule is null ? (j, i) : (i, j);
                if (bodies[target].Rule is not null) continue;
                var isNew = !before.TryGetValue((i, j), out var earlier);
                var timer = isNew ? 0 : earlier + dt;
                var due = bodies[hazard].Rule switch
                {
                    "periodic" => (int)(timer / bodies[hazard].Interval),
                    "entry" when isNew => 1,
                    "once" when spent.Add(hazard) => 1,
                    "pierce" when pierced.Add((i, j)) => 1,
                    "contact" when now >= safeUntil.GetValueOrDefault(target) => 1,
                    _ => 0,
                };
                if (due > 0 && bodies[hazard].Rule == "contact") safeUntil[target] = now + bodies[target].Cooldown;
                timers[(i, j)] = timer - due * bodies[hazard].Interval;
                hits.AddRange(Enumerable.Repeat(new[] { hazard, target }, due));
            }
            return hits;
        }
    }

    //: stubs
    static readonly Dictionary<string, Delegate> Suites = new()
    {
        ["point"] = Point, //: point
        ["overlap"] = Overlap, //: overlap
        ["overlap.circle-circle"] = OverlapCircles, //: overlap.circle-circle
        ["sweep"] = Sweep, //: sweep
        ["ray.rect"] = Ray, //: ray.rect
        ["push"] = Push, //: push
        ["walls"] = Walls, //: walls
        ["tiles"] = (Level level, float[] rect) => new Mover(level, rect), //: tiles
        ["pairs"] = () => new Pairs(), //: pairs
        ["contacts"] = () => new Contacts(), //: contacts
        ["hits"] = () => new Hits(), //: hits
        //: with play: ["play"] = Driver.Start,
        //: entries
    };
    // YOUR PART ENDS

    /// <summary>A tile map. In its rows # is solid, and . is empty.</summary>
    record Level(float Tile, string[] Rows);

    /// <summary>What comes with a new body, where the suite or a capability brings it.</summary>
    record BodyOptions(
        string Kind, string? Rule, double Interval, double Cooldown, string? OnEnter,
        ulong Layer = 1, ulong Mask = ulong.MaxValue);

    static readonly string[] Fields = ["from", "by", "rect", "shape", "point", "a", "da", "v", "b", "db", "walls"];
    static readonly string[] Kinds = ["rect", "circle", "segment", "capsule", "obb", "polygon", "compound", "chain"];
    static readonly JsonSerializerOptions Plain = new()
    {
        PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower,
        IncludeFields = true,
        NumberHandling = JsonNumberHandling.AllowNamedFloatingPointLiterals,
    };
    static readonly JsonSerializerOptions Json = new(Plain) { Converters = { new Lists() } };

    static void Main()
    {
        while (Console.ReadLine() is { } line)
        {
            var request = JsonNode.Parse(line)!;
            var (seq, op) = ((long)request["seq"]!, (string)request["op"]!);
            object reply = op == "hello"
                ? new
                {
                    seq, protocol = 1, Name, Number, Form, suites = Suites.Keys, Can,
                    //: with play: contract = new { play = new { Keys } },
                }
                : new { seq, answers = request["cases"]!.AsArray().Select(it => Answer(Suites[op], it!)) };
            Console.WriteLine(JsonSerializer.Serialize(reply, Json));
        }
    }

    //: turns
    static object? Answer(Delegate yours, JsonNode given)
    {
        //: with play: if (given["holds"] is not null) return Turns.Answer(yours, given);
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
                return moves.Select(by => Call(mover, "Move", by))
                    .Select(place => place.ValueKind == JsonValueKind.Array ? new { at = place } : (object)place)
                    .ToList();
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
        Dictionary<string, object> asked = [];
        if (step["queries"] is JsonArray queries)
            asked["found"] = queries.Select(rect => Call(world, "Query", rect)).ToList();
        if (step["rays"] is JsonArray rays)
            asked["first"] = rays.Select(ray => Call(world, "Ray", ray!["from"], ray["by"])).ToList();
        return asked.Count == 0 ? answer : new Dictionary<string, object>(asked) { ["pairs"] = answer };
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
        var typed = method.GetParameters().Zip(arguments, (to, json) => Lists.Read(json, to.ParameterType));
        return method.Invoke(target, BindingFlags.DoNotWrapExceptions, null, [.. typed], null);
    }

    // Shapes and vectors travel as lists of numbers. This reads and writes them as records, tuples and structs.
    class Lists : JsonConverterFactory
    {
        const int Deepest = 4; // A type may hold itself.
        static readonly string[] ObjectKeys = ["t", "normal", "at", "id", "bounds", "distance", .. Kinds];
        static readonly Dictionary<Type, Layout> Layouts = [];
        static readonly Dictionary<Type, bool> NeedsNoHelp = [];

        // What a type is made of: the parameters of its longest constructor, or else what can be set.
        record Layout(ConstructorInfo? Constructor, Part[] Parts);
        record Part(Type Type, MemberInfo? Member, bool IsOptional);

        static Layout LayoutOf(Type type)
        {
            if (Layouts.TryGetValue(type, out var known)) return known;
            const BindingFlags flags = BindingFlags.Public | BindingFlags.Instance;
            MemberInfo[] members = [.. type.GetFields(flags), .. type.GetProperties(flags)];
            MemberInfo? Named(string? name) =>
                members.FirstOrDefault(it => it.Name.Equals(name, StringComparison.OrdinalIgnoreCase));
            var longest = type.GetConstructors().MaxBy(it => it.GetParameters().Length);
            if (longest?.GetParameters() is not [_, ..] parameters) return Layouts[type] = new(null, Settable(members));
            var parts = parameters.Select(it => new Part(it.ParameterType, Named(it.Name), it.HasDefaultValue));
            return Layouts[type] = new(longest, [.. parts]);
        }

        static Part[] Settable(IEnumerable<MemberInfo> members) => [..
            from member in members
            let type = member is PropertyInfo { CanWrite: true } it ? it.PropertyType : (member as FieldInfo)?.FieldType
            where type is not null
            select new Part(type, member, false)];

        static bool IsNumber(Type type) => Type.GetTypeCode(type) is >= TypeCode.SByte and <= TypeCode.Decimal;

        static Type? ItemOf(Type type) => type.GetInterfaces().Prepend(type)
            .FirstOrDefault(it => it.IsGenericType && it.GetGenericTypeDefinition() == typeof(IEnumerable<>))
            ?.GenericTypeArguments[0];

        // Whether JSON reads it as it is.
        static bool IsPlain(Type type) => NeedsNoHelp.TryGetValue(type, out var known) ? known : NeedsNoHelp[type] =
            type.IsPrimitive || IsNumber(type) || type == typeof(object) || type.Assembly == typeof(JsonNode).Assembly
            || ItemOf(type) is { } item && IsPlain(item);

        public static object? Read(JsonNode? json, Type type)
        {
            if (json is not JsonArray list || IsPlain(type)) return json.Deserialize(type, Plain);
            Queue<JsonNode?> left = new(list);
            var value = Take(left, type, 0);
            return left.Count == 0 ? value : throw new JsonException($"{type.Name} takes fewer numbers than the case has");
        }

        // Makes a value of as many items as it needs, so a circle's [x, y, radius] fills a vector and a number.
        static object? Take(Queue<JsonNode?> left, Type type, int depth)
        {
            type = Nullable.GetUnderlyingType(type) ?? type;
            if (ItemOf(type) is { } item)
            {
                var items = Array.CreateInstance(item, left.Count);
                for (var index = 0; index < items.Length; index++) items.SetValue(Read(left.Dequeue(), item), index);
                return type.IsInstanceOfType(items) ? items : Activator.CreateInstance(type, [items]);
            }
            if (depth > 0 && (IsPlain(type) || left.Peek() is JsonArray)) return Read(left.Dequeue(), type);
            var (constructor, parts) = LayoutOf(type);
            if (parts.Length == 0 || depth > Deepest) throw new JsonException($"{type.Name} cannot be made of numbers");
            object?[] values = [.. parts.Select(part =>
                left.Count > 0 ? Take(left, part.Type, depth + 1)
                : part.IsOptional ? Type.Missing
                : throw new JsonException($"{type.Name} takes more numbers than the case has"))];
            if (constructor is not null) return constructor.Invoke(BindingFlags.DoNotWrapExceptions, null, values, null);
            var made = Activator.CreateInstance(type);
            foreach (var (part, value) in parts.Zip(values))
            {
                (part.Member as FieldInfo)?.SetValue(made, value);
                (part.Member as PropertyInfo)?.SetValue(made, value);
            }
            return made;
        }

        // The parts of an answer. A constructor's parameters may be named otherwise than the members.
        static Part[] PartsToWrite(Type type) =>
            LayoutOf(type).Parts is var parts && parts.All(it => it.Member is not null)
                ? parts
                : Settable(type.GetMembers(BindingFlags.Public | BindingFlags.Instance));

        // Whether it holds only numbers, and is not one of the protocol's objects, such as a hit with its T.
        static bool IsList(Type type, int depth) =>
            depth <= Deepest && !IsPlain(type) && ItemOf(type) is null && Nullable.GetUnderlyingType(type) is null
            && PartsToWrite(type) is [_, _, ..] parts
            && parts.All(it => !ObjectKeys.Contains(it.Member!.Name.ToLowerInvariant())
                && (IsNumber(it.Type) || IsList(it.Type, depth + 1)));

        public override bool CanConvert(Type type) => type.IsAssignableTo(typeof(ITuple)) || IsList(type, 0);

        public override JsonConverter CreateConverter(Type type, JsonSerializerOptions options) =>
            (JsonConverter)Activator.CreateInstance(typeof(Writer<>).MakeGenericType(type))!;

        class Writer<T> : JsonConverter<T>
        {
            readonly Func<object?, IEnumerable<object?>> items = ItemsOf(typeof(T));

            public override T Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options) =>
                (T)Lists.Read(JsonNode.Parse(ref reader), type)!;

            public override void Write(Utf8JsonWriter writer, T value, JsonSerializerOptions options) =>
                JsonSerializer.Serialize(writer, items(value), options);
        }

        // What lists a value's items, with those of a vector inside it in their place.
        static Func<object?, IEnumerable<object?>> ItemsOf(Type type)
        {
            var parts = PartsToWrite(type)
                .Select(it => (it.Member, Inner: IsList(it.Type, 0) ? ItemsOf(it.Type) : null)).ToList();
            return value => parts.SelectMany(part =>
            {
                var item = (part.Member as FieldInfo)?.GetValue(value) ?? (part.Member as PropertyInfo)?.GetValue(value);
                return part.Inner?.Invoke(item) ?? [item];
            });
        }
    }
}
