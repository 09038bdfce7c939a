// What `judge doctor` runs.

import java.util.ArrayList;
import java.util.List;

public class Probe {
    static int descend(int depth) {
        return depth == 0 ? 0 : descend(depth - 1) + 1;
    }

    public int act(String task) throws Exception {
        List<byte[]> kept = new ArrayList<>();
        while (task.equals("loop")) kept.clear();
        while (task.equals("allocate")) kept.add(new byte[1 << 20]);
        if (task.equals("recurse")) return descend(300_000);
        return (int) new ProcessBuilder("sleep", "60").start().pid();
    }
}
