import java.lang.reflect.Field;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.processors.SetProcessor;

/** Prints what the Hive on the class path knows of its keys, and of the keys given as arguments. */
public class Facts {
  public static void main(String[] names) throws Exception {
    Map<String, ConfVars> keys = field(HiveConf.class, "vars");
    keys.forEach((name, key) -> print("default", name, key.getDefaultValue()));
    // Keys that were removed, or moved to ORC, and that `set` still accepts.
    Set<String> tolerated = field(SetProcessor.class, "removedConfigs");
    for (String name : tolerated) print("tolerated", name, "");

    HiveConf open = new HiveConf();
    HiveConf guarded = new HiveConf();
    guarded.setModifiableWhiteListRegex(guarded.get("hive.security.authorization.sqlstd.confwhitelist"));
    for (String name : names) {
      print("open", name, outcome(open, name));
      print("guarded", name, outcome(guarded, name));
    }
  }

  private static String outcome(HiveConf conf, String name) {
    try {
      conf.verifyAndSet(name, name);
    } catch (IllegalArgumentException refusal) {
      return refusal.getMessage().contains("It is not in list") ? "not whitelisted" : "restricted";
    }
    return name.equals(conf.get(name)) ? "set" : "locked";
  }

  @SuppressWarnings("unchecked")
  private static <T> T field(Class<?> owner, String name) throws ReflectiveOperationException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return (T) field.get(null);
  }

  private static void print(String fact, String name, String value) {
    System.out.println(fact + "\t" + name + "\t" + (value == null ? "" : value.replaceAll("\\s", " ")));
  }
}
