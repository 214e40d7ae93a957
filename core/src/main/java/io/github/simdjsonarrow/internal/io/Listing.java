package io.github.simdjsonarrow.internal.io;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Finds the local files that a folder or a glob stands for, in the order of their paths. */
public final class Listing {
    private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
    /** Checksums, markers and unfinished output. A partition's folder may start with an underscore, as in Spark. */
    private static final Pattern HIDDEN = Pattern.compile("\\..*|_[^=]*", Pattern.DOTALL);

    private Listing() {}

    /** The files under a folder at any depth, or the path itself if it is no folder. */
    public static List<Path> under(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        List<Path> files = new ArrayList<>();
        for (Path child : children(path, "*")) {
            files.addAll(under(child));
        }
        return List.copyOf(files);
    }

    /** The files under all that a glob matches. The name of something that exists is never taken for a glob. */
    public static List<Path> matching(String glob) throws IOException {
        var wildcard = WILDCARD.matcher(glob);
        if (!wildcard.find() || new File(glob).exists()) {
            return under(Path.of(glob));
        }
        String slashed = glob.replace(File.separatorChar, '/');
        int names = slashed.lastIndexOf('/', wildcard.start()) + 1;
        Set<Path> files = new TreeSet<>();
        collect(
                Path.of(glob.substring(0, names)),
                List.of(slashed.substring(names).split("/+")),
                files);
        if (files.isEmpty()) {
            throw new NoSuchFileException(glob);
        }
        return List.copyOf(files);
    }

    private static void collect(Path path, List<String> names, Set<Path> files) throws IOException {
        if (names.isEmpty()) {
            files.addAll(under(path));
        } else if (Files.isDirectory(path)) {
            List<String> rest = names.subList(1, names.size());
            boolean anyDepth = names.get(0).equals("**");
            if (anyDepth) {
                collect(path, rest, files);
            }
            for (Path child : children(path, names.get(0))) {
                collect(child, anyDepth ? names : rest, files);
            }
        }
    }

    /** Only a glob that spells out the start of a hidden name finds one. */
    private static Collection<Path> children(Path folder, String glob) throws IOException {
        Set<Path> children = new TreeSet<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, glob)) {
            entries.forEach(children::add);
        }
        if (!HIDDEN.matcher(glob).matches()) {
            children.removeIf(
                    child -> HIDDEN.matcher(String.valueOf(child.getFileName())).matches());
        }
        return children;
    }
}
