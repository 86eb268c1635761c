// What a Java source ends with when its arithmetic is checked; widths.rs rewrites the operators into these calls.
final class GridsmithExact {
    static int add(int a, int b) { return java.lang.Math.addExact(a, b); }
    static long add(long a, long b) { return java.lang.Math.addExact(a, b); }
    static double add(double a, double b) { return a + b; }
    static java.lang.String add(long a, java.lang.String b) { return a + b; }

    static int subtract(int a, int b) { return java.lang.Math.subtractExact(a, b); }
    static long subtract(long a, long b) { return java.lang.Math.subtractExact(a, b); }
    static double subtract(double a, double b) { return a - b; }

    static int multiply(int a, int b) { return java.lang.Math.multiplyExact(a, b); }
    static long multiply(long a, long b) { return java.lang.Math.multiplyExact(a, b); }
    static double multiply(double a, double b) { return a * b; }

    // `value` in the type of `target`, as a compound assignment narrows it.
    static int kept(int target, long value) { return java.lang.Math.toIntExact(value); }
    static int kept(int target, double value) { return (int) value; }
    static long kept(long target, long value) { return value; }
    static long kept(long target, double value) { return (long) value; }
}
