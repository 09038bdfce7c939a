public class Generator {
    public Object[] generate(judge.Choices choices) {
        return new Object[] {choices.integer(2, 1000)};
    }
}
