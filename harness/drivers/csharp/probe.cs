// What `judge doctor` runs.

using System.Collections.Generic;
using System.Diagnostics;

public class Probe
{
    static int Descend(int depth)
    {
        return depth == 0 ? 0 : Descend(depth - 1) + 1;
    }

    public int act(string task)
    {
        var kept = new List<byte[]>();
        while (task == "loop") kept.Clear();
        while (task == "allocate") kept.Add(new byte[1 << 20]);
        return task == "recurse" ? Descend(300000) : Process.Start("sleep", "60").Id;
    }
}
