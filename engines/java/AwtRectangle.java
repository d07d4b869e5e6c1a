import com.google.gson.Gson;
import java.awt.Rectangle;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** The JDK's {@code java.awt.Rectangle}, behind protocol 1. */
final class AwtRectangle {
    private record Case(int[] a, int[] b, int[] rect, int[] point) {}

    private record Request(long seq, String op, List<Case> cases) {}

    private static Rectangle rectangle(int[] r) {
        return new Rectangle(r[0], r[1], r[2], r[3]);
    }

    private static boolean answer(String op, Case each) {
        return op.equals("point")
                ? rectangle(each.rect()).contains(each.point()[0], each.point()[1])
                : rectangle(each.a()).intersects(rectangle(each.b()));
    }

    private static Map<String, Object> reply(Request request) {
        if (request.op().equals("hello")) {
            return Map.of("seq", request.seq(), "protocol", 1, "name", "awt-rectangle",
                    "number", "i32", "form", "xywh", "suites", List.of("point", "overlap"));
        }
        var answers = request.cases().stream().map(each -> answer(request.op(), each)).toList();
        return Map.of("seq", request.seq(), "answers", answers);
    }

    public static void main(String[] arguments) {
        var gson = new Gson();
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))
                .lines()
                .forEach(line -> System.out.println(gson.toJson(reply(gson.fromJson(line, Request.class)))));
    }
}
