import java.util.*;

/** The method of problems/transform_board_div2.rs, in Java. A cell is row * 100 + column. */
public class TransformBoardDiv2 {
    boolean[] black = new boolean[10000];
    List<Integer> steps = new ArrayList<>();

    void slide(int from, int to) {
        if (from == to) return;
        black[from] = false;
        black[to] ^= true;
        steps.add(from * 10000 + to);
    }

    void carry(int from, int to) {
        int turn = from / 100 * 100 + to % 100;
        boolean isInTheWay = black[turn];
        if (isInTheWay) slide(turn, to);
        slide(from, turn);
        if (!isInTheWay) slide(turn, to);
    }

    public int[] getOperations(String[] start, String[] target) {
        int rows = start.length, columns = start[0].length();
        List<Integer> spare = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                int cell = row * 100 + column, inReach = 0;
                black[cell] = start[row].charAt(column) == '#';
                if (start[row].charAt(column) == target[row].charAt(column)) continue;
                while (inReach < spare.size() && spare.get(inReach) % 100 <= column) inReach++;
                if (black[cell]) spare.add(inReach, cell);
                else if (inReach == 0) return new int[] {-1};
                else carry(spare.remove(inReach - 1), cell);
            }
        }
        if (spare.size() % 2 == 1) return new int[] {-1};
        for (int token : spare) carry(token, (rows - 1) * 100 + columns - 1);
        int[] answer = new int[steps.size()];
        for (int i = 0; i < answer.length; i++) answer[i] = steps.get(i);
        return answer;
    }
}
