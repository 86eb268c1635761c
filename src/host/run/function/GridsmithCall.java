// Calls a solution that is a function. mod.rs has the protocol, and driver.rs writes GridsmithEntry. The solution may
// have classes of any usual name, so the library's are named in full.
final class GridsmithCall {
    /** The arguments, as gridsmith writes them: JSON with no blanks between its tokens. */
    private static java.lang.String input;
    private static int place;

    public static void main(java.lang.String[] words) throws java.lang.Throwable {
        java.io.ByteArrayOutputStream bytes = new java.io.ByteArrayOutputStream();
        byte[] block = new byte[1 << 16];
        for (int length; (length = java.lang.System.in.read(block)) > 0; ) bytes.write(block, 0, length);
        input = bytes.toString("UTF-8");
        java.io.PrintStream results = java.lang.System.out;
        java.lang.reflect.Method method = null;
        for (java.lang.reflect.Method found : GridsmithEntry.OWNER.getDeclaredMethods()) {
            boolean fits = found.getName().equals(GridsmithEntry.NAME) && found.getParameterCount() == GridsmithEntry.ARITY;
            if (fits && (method == null || java.lang.reflect.Modifier.isPublic(found.getModifiers()))) method = found;
        }
        method.setAccessible(true);
        try {
            while (skipGaps()) {
                java.lang.StringBuilder json = new java.lang.StringBuilder("\n\036gridsmith-result ");
                put(call(method), json);
                results.println(json);
            }
        } catch (java.lang.reflect.InvocationTargetException thrown) {
            throw thrown.getCause();
        } finally {
            results.flush();
            GridsmithEntry.finish();
        }
    }

    /** The result of the next call, on a new object. A method that returns nothing has changed its first list. */
    private static java.lang.Object call(java.lang.reflect.Method method) throws java.lang.Exception {
        java.lang.reflect.Type[] types = method.getGenericParameterTypes();
        java.lang.Object[] arguments = new java.lang.Object[types.length];
        for (int index = 0; index < types.length; index++) arguments[index] = take(types[index]);
        java.lang.reflect.Constructor<?> constructor = GridsmithEntry.OWNER.getDeclaredConstructor();
        constructor.setAccessible(true);
        java.lang.Object returned = method.invoke(constructor.newInstance(), arguments);
        if (method.getReturnType() != void.class) return returned;
        for (java.lang.Object argument : arguments) {
            if (argument instanceof java.util.List || argument.getClass().isArray()) return argument;
        }
        return null;
    }

    /** Returns whether anything is left. */
    private static boolean skipGaps() {
        while (place < input.length() && ", \r\n".indexOf(input.charAt(place)) >= 0) place++;
        return place < input.length();
    }

    private static java.lang.Object take(java.lang.reflect.Type type) {
        skipGaps();
        if (input.charAt(place) == '[') return takeList(type);
        java.lang.StringBuilder token = new java.lang.StringBuilder();
        if (input.charAt(place) == '"') {
            for (place++; input.charAt(place) != '"'; place++) token.append(input.charAt(input.charAt(place) == '\\' ? ++place : place));
            place++;
        } else {
            while (place < input.length() && ",]\r\n".indexOf(input.charAt(place)) < 0) token.append(input.charAt(place++));
        }
        java.lang.String text = token.toString();
        if (type == int.class || type == java.lang.Integer.class) return java.lang.Integer.valueOf(text);
        if (type == long.class || type == java.lang.Long.class) return java.lang.Long.valueOf(text);
        if (type == double.class || type == java.lang.Double.class) return java.lang.Double.valueOf(text);
        if (type == boolean.class || type == java.lang.Boolean.class) return text.equals("true") || text.equals("1");
        if (type == char.class || type == java.lang.Character.class) return text.charAt(0);
        return text;
    }

    private static java.lang.Object takeList(java.lang.reflect.Type type) {
        boolean isArray = type instanceof java.lang.Class;
        java.lang.reflect.Type itemType = isArray
                ? ((java.lang.Class<?>) type).getComponentType()
                : ((java.lang.reflect.ParameterizedType) type).getActualTypeArguments()[0];
        java.util.List<java.lang.Object> items = new java.util.ArrayList<>();
        for (place++; skipGaps() && input.charAt(place) != ']'; ) items.add(take(itemType));
        place++;
        if (!isArray) return items;
        java.lang.Object array = java.lang.reflect.Array.newInstance((java.lang.Class<?>) itemType, items.size());
        for (int index = 0; index < items.size(); index++) java.lang.reflect.Array.set(array, index, items.get(index));
        return array;
    }

    private static void put(java.lang.Object value, java.lang.StringBuilder json) {
        if (value instanceof java.lang.CharSequence || value instanceof java.lang.Character) {
            json.append('"').append(value.toString().replace("\\", "\\\\").replace("\"", "\\\"")).append('"');
        } else if (value instanceof java.util.Collection) {
            put(((java.util.Collection<?>) value).toArray(), json);
        } else if (value != null && value.getClass().isArray()) {
            json.append('[');
            for (int index = 0; index < java.lang.reflect.Array.getLength(value); index++) {
                put(java.lang.reflect.Array.get(value, index), json.append(index > 0 ? "," : ""));
            }
            json.append(']');
        } else {
            json.append(value);
        }
    }
}
