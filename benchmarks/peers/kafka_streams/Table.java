import com.fasterxml.jackson.core.type.TypeReference;
import java.io.File;
import java.io.IOException;
import java.util.TreeMap;

/** One of Roundcast's table files. Its grids are by rounds left, then by deficit. */
record Table(String name, int rounds, TreeMap<Integer, Double> margins, double[][] chances, double[][] leverages) {
    static Table read(File path) throws IOException {
        var file = Event.JSON.readTree(path);
        var inputs = file.get("inputs");
        var margins = Event.JSON.convertValue(
                inputs.get("margin_counts"), new TypeReference<TreeMap<Integer, Double>>() {});
        double total = margins.values().stream().mapToDouble(count -> count).sum();
        margins.replaceAll((margin, count) -> count / total);
        return new Table(
                inputs.get("name").asText(),
                inputs.get("rounds").asInt(),
                margins,
                Event.JSON.convertValue(file.get("win_probability"), double[][].class),
                Event.JSON.convertValue(file.get("leverage"), double[][].class));
    }

    double winProbability(int lead, int roundsLeft) {
        double trailing = lookUp(chances[roundsLeft], lead);
        return lead > 0 ? 1 - trailing : trailing;
    }

    double leverage(int lead, int roundsLeft) {
        return lookUp(leverages[roundsLeft], lead);
    }

    private static double lookUp(double[] row, int lead) {
        return Math.abs(lead) < row.length ? row[Math.abs(lead)] : 0;
    }
}
