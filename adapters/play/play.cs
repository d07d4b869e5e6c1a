// What `hitproof init csharp --suite play` adds to the starter.

using System.Reflection;
using System.Text.Json;
using System.Text.Json.Nodes;

static partial class Adapter
{
    //: game
    static readonly string[] Keys = ["left", "right", "jump"]; // What hitproof may press.

    // An example: a box that runs and jumps. Use your own game in its place.
    class Game
    {
        // Left, top, width and height. y grows downwards.
        public static readonly float[][] Solids =
            [[0, 0, 16, 160], [304, 0, 16, 160], [0, 160, 320, 16], [96, 128, 32, 32], [160, 96, 64, 8]];

        public float[] Hero = [32, 144, 12, 16];
        public float Fall;
        public bool OnGround;

        public void Update(HashSet<string> keys, float dt)
        {
            Fall = keys.Contains("jump") && OnGround ? -300 : Fall + 900 * dt;
            Move(0, 120 * dt * ((keys.Contains("right") ? 1 : 0) - (keys.Contains("left") ? 1 : 0)));
            var isStopped = Move(1, Fall * dt);
            OnGround = isStopped && Fall > 0;
            if (isStopped) Fall = 0;
        }

        // Moves along x (0) or y (1) up to the first wall, and says whether there was one.
        bool Move(int axis, float by)
        {
            var (other, goal) = (1 - axis, Hero[axis] + by);
            var end = goal;
            foreach (var wall in Solids)
            {
                if (Hero[other] <= wall[other] - Hero[other + 2]) continue;
                if (Hero[other] >= wall[other] + wall[other + 2]) continue;
                var (before, after) = (wall[axis] - Hero[axis + 2], wall[axis] + wall[axis + 2]);
                end = Hero[axis] <= before ? Math.Min(end, before) : Math.Max(end, after);
            }
            Hero[axis] = end;
            return end != goal;
        }
    }

    // Plays the game for hitproof, which makes a new one for each game.
    class Driver(Game game)
    {
        // .NET's shared random numbers cannot be seeded. If your game draws any, give it a new Random(seed).
        public static Driver Start(int seed) => new(new Game());

        // What stands still. Doors and lifts are bodies with Solid = true.
        public object Level() => new { Solids = Game.Solids.Select(wall => new { Rect = wall }) };

        // One frame, with these keys held. Add Over = true once the game has ended.
        public object Step(HashSet<string> keys, float dt)
        {
            game.Update(keys, dt);
            return new { Bodies = new object[] { new { Id = "hero", Rect = game.Hero, Player = true } } };
        }

        // Optional: puts the player of a new game here, so that play reaches far places.
        public void Place(float x, float y) => (game.Hero[0], game.Hero[1]) = (x, y);

        // Optional: an independent copy, with its random numbers if it has any. It saves replaying keys.
        public Driver Copy() => new(new Game { Hero = [.. game.Hero], Fall = game.Fall, OnGround = game.OnGround });
    }

    //: turns
    // A mistake in the driver, not a fault of the game.
    class DriverException(string message) : Exception(message);

    // The running game, and the copies that hitproof keeps.
    static class Turns
    {
        static readonly Dictionary<int, object> Slots = [];
        static object driver = new();

        public static object Answer(Delegate start, JsonNode turn)
        {
            List<JsonElement> frames = [];
            Dictionary<string, object> answer = new() { ["frames"] = frames };
            try
            {
                if (turn["seed"] is { } seed) Begin(Call(start.Target, start.Method, [seed]), turn, answer);
                else if (turn["from"] is { } from) driver = Ask(Slots[(int)from], "Copy");
                Hold(turn, frames);
                if (turn["keep"] is { } slot) Slots[(int)slot] = Ask(driver, "Copy");
            }
            catch (DriverException error)
            {
                answer["mistake"] = error.Message;
            }
            catch (Exception error)
            {
                var calls = (error.StackTrace ?? "").Split('\n', StringSplitOptions.TrimEntries)
                    .Where(call => call.Contains(":line ") && !call.Contains("Adapter.cs:"));
                answer["error"] = string.Join('\n', calls.Prepend($"{error.GetType().Name}: {error.Message}"));
            }
            return answer;
        }

        static void Begin(object? started, JsonNode turn, Dictionary<string, object> answer)
        {
            driver = started ?? throw new DriverException("the function for play must return a driver");
            answer["has"] = new[] { "place", "copy" }.Where(name => Find(driver, name) is not null).ToList();
            if (turn["level"] is not null) answer["level"] = Snapshot(Ask(driver, "Level"));
            if (turn["place"] is JsonArray place) Call(driver, Find(driver, "Place")!, [.. place]);
        }

        static void Hold(JsonNode turn, List<JsonElement> frames)
        {
            var holds = turn["holds"]!.AsArray();
            var left = holds.Sum(hold => (int)hold![1]!);
            foreach (var hold in holds)
                for (var count = (int)hold![1]!; count > 0; count--)
                {
                    var frame = Ask(driver, "Step", hold[0], hold[2]);
                    var isOver = IsOver(frame);
                    if (--left == 0 || isOver || turn["quiet"] is null) frames.Add(Snapshot(frame));
                    if (isOver) return;
                }
        }

        const BindingFlags Public = BindingFlags.Public | BindingFlags.Instance | BindingFlags.IgnoreCase;

        static bool IsOver(object frame) => frame switch
        {
            System.Collections.IDictionary entries => entries.Contains("over") && entries["over"] is true,
            JsonObject entries => entries["over"]?.GetValueKind() == JsonValueKind.True,
            _ => (frame.GetType().GetProperty("Over", Public)?.GetValue(frame)
                ?? frame.GetType().GetField("Over", Public)?.GetValue(frame)) is true,
        };

        static MethodInfo? Find(object target, string name) => target.GetType().GetMethod(name, Public);

        static object Ask(object target, string name, params JsonNode?[] arguments)
        {
            var method = Find(target, name) ?? throw new DriverException($"the driver has no public method {name}()");
            return Call(target, method, arguments) ?? throw new DriverException($"{name}() returned nothing");
        }

        // A copy, as a game goes on to change its rectangles.
        static JsonElement Snapshot(object value)
        {
            try
            {
                return JsonSerializer.SerializeToElement(value, Json);
            }
            catch (Exception error) when (error is JsonException or NotSupportedException)
            {
                throw new DriverException($"Level() and Step() must return plain data: {error.Message}");
            }
        }
    }

    //: end
}
