// The examples of `init`, behind the types that games use.

using System.Drawing;
using System.Numerics;

static partial class Adapter
{
    record Box(float X, float Y, float W, float H, int Layer = 1);
    record Circle(Vector2 Center, float Radius);
    record Hit(float T, Vector2? Normal);
    record struct Pair(long A, long B);

    struct Fields2
    {
        public float x, y;
        public readonly Fields2 Normalized => this; // As Unity's has: written as an object, it never ends.
    }

    class Bounds
    {
        public Vector2 Position { get; set; }
        public Vector2 Size { get; set; }
    }

    static float[] List(Box it) => [it.X, it.Y, it.W, it.H];
    static float[] List(RectangleF it) => [it.X, it.Y, it.Width, it.Height];
    static float[] List(Bounds it) => [it.Position.X, it.Position.Y, it.Size.X, it.Size.Y];
    static float[] List(Circle it) => [it.Center.X, it.Center.Y, it.Radius];

    class TypedMover(Level level, Box start)
    {
        readonly Mover mover = new(level, List(start));

        public Vector2 Move(Vector2 by) => new((float[])((dynamic)mover.Move([by.X, by.Y])).At);
    }

    class TypedPairs : Pairs
    {
        public override object Step(double dt) => Touching().Select(it => new Pair(it.A, it.B));
    }

    class TypedContacts
    {
        readonly Contacts contacts = new();

        public void Add(long id, Box rect) => contacts.Move(id, List(rect));
        public void Move(long id, RectangleF rect) => contacts.Move(id, List(rect));
        public void Remove(long id) => contacts.Remove(id);
        public object Step(double dt) =>
            ((IEnumerable<object[]>)contacts.Step(dt)).Select(it => ((string)it[0], (long)it[1], (long)it[2]));
    }

    static Adapter()
    {
        Suites["point"] = (RectangleF rect, (float X, float Y) at) => Point(List(rect), [at.X, at.Y]);
        Suites["overlap"] = (Box a, Bounds b) => Overlap(List(a), List(b));
        Suites["overlap.circle-circle"] = (Circle a, Circle b) => OverlapCircles(List(a), List(b));
        Suites["sweep"] = (Box a, Fields2 da, Box b) =>
            Sweep(List(a), [da.x, da.y], List(b)) is { } hit ? new Hit(((dynamic)hit).t, null) : null;
        Suites["push"] = (Box a, Box b) => Push(List(a), List(b)) is { } by ? new Vector2(by) : (Vector2?)null;
        Suites["walls"] = (Box a, Vector2 da, List<Box> solids) =>
            Walls(List(a), [da.X, da.Y], [.. solids.Select(List)]) is [var x, var y] ? new Fields2 { x = x, y = y } : default;
        Suites["tiles"] = (Level level, Box start) => new TypedMover(level, start);
        Suites["pairs"] = () => new TypedPairs();
        Suites["contacts"] = () => new TypedContacts();
    }
}
